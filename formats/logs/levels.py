"""Every spelling of a log level, and where a line of text gives one."""

import polars as pl

from faultchain.core.events import Level

LEVEL_KEYS = (
    "level_name level severity severity_text log.level error_severity lvl @l @level priority"
)

IS_ERROR = pl.col("level").is_in([Level.ERROR, Level.FATAL])
"""Null where a row has no level."""

_WORDS = {
    Level.DEBUG: "trace trce trc debug dbug debu dbg verbose vrb fine finer finest silly",
    Level.INFO: "info inf information informational notice noti note",
    Level.WARNING: "warn warning wrn",
    Level.ERROR: "error erro err eror severe fail",
    Level.FATAL: "fatal fata ftl critical crit panic dpanic emerg emergency alert",
}
# Too short or too common to be looked for in text: these count only where a level must stand.
# They are glog's and MongoDB's letters, Redis's marks, PostgreSQL's and MySQL's own words, syslog's
# 0 to 7, and the tens of pino and bunyan.
_MARKS = {
    Level.DEBUG: "d d1 d2 d3 d4 d5 . - debug1 debug2 debug3 debug4 debug5 7 10 20",
    Level.INFO: "i * log system normal 5 6 30",
    Level.WARNING: "w # 4 40",
    Level.ERROR: "e exception 3 50",
    Level.FATAL: "f 0 1 2 60",
}
_LEVELS = {
    spelling: level.value
    for table in (_WORDS, _MARKS)
    for level, spellings in table.items()
    for spelling in spellings.split()
}

_ANY = "|".join(word for words in _WORDS.values() for word in words.split())
# What may stand before the level: a thread in brackets, a clock, a logger, a process id, a dash.
_LEAD = r"(?:\[[^\]]{0,80}\] *|[[:graph:]]*[0-9._:|/-][[:graph:]]*[ \t]+){0,6}?"
_HEAD = (
    rf"^[ \t]*(?:{_LEAD}(?:[[:alpha:]]+ +(?:[-|] )?)??[\[<(|]?({_ANY.upper()})(?:[ \t\]>):|/,]|$)"
    rf"|{_LEAD}(?:[\[<] ?(?:[a-z_]+:)?|level=\"?)((?i-u:{_ANY})) *(?:[\]>\" ]|$)"
    rf"|((?i-u:{_ANY}))(?::|\t| [ |-]|$)"
    r"|((?i-u:error|warning|warn|fatal|info)) )"
)
# As words of a sentence: not in a path, a name or a key, and not counted or denied.
_FAILURE = (
    r"(?i-u)(?:^|[ \t(\[\"'])(?:(?:error|exception|failure|fatal|panic)(?:[:!\]]| [a-z]|\.?$)"
    r"|(?:fail|failed|refused|denied|timed out|crashed|panicked)(?:[ :,.!)\"']|$)"
    r"|(?:unable to|cannot|can't|could not|couldn't) [a-z])"
    r"|(?-i:[a-z](?:Error|Exception))(?::|$)"
)
_TROUBLE = (
    r"(?i-u)(?:^|[ \t(\[\"'])(?:timeouts?|invalid|expired|missing|unavailable|unreachable"
    r"|unhealthy|unassigned|unauthorized|forbidden|rejected|dropp(?:ed|ing)|exceeded|exhausted"
    r"|corrupt(?:ed)?|aborted|killed|lost|stuck|slow|throttl(?:ed|ing)|limited|mismatch|conflict"
    r"|problem|failing|errors|failures|too (?:many|long|large|old)"
    r"|not (?:ready|found|allowed|permitted|supported|available|reached)|no such|unexpected|illegal"
    r"|(?:is|are|was|does|did|will|has)(?: not|n't))(?:[ :,.!)\"']|$)"
)
_NO_FAILURE = (
    r"(?i-u)\b(?:no|0|zero|without|on) (?:error|exception|failure|failed|problem|missing|dropped)"
    r"|(?:errors?|exception|failed|failures?|dropped|lost):? +(?:0|none|null|<?nil|false)\b"
    r"|timeouts?:? +(?:is |of |set to )?[0-9]"
)


def parse_levels(spellings: pl.Series) -> pl.Series:
    """The standard level for each spelling, such as `WRN` or `30`; null for an unknown one."""
    if spellings.null_count() == len(spellings):
        return spellings
    # Layouts pad a level to five letters, also where they write JSON.
    plain = pl.first().str.strip_chars().str.to_lowercase()
    return spellings.to_frame().select(plain.replace_strict(_LEVELS, default=None)).to_series()


def find_levels(texts: pl.Series) -> pl.Series:
    """The level at the head of each text. One that the text merely mentions does not count."""
    words = texts.str.extract_groups(_HEAD).struct.unnest()
    return parse_levels(words.select(pl.coalesce(pl.all())).to_series())


def worded_level(messages: pl.Series) -> pl.Series:
    """For lines that have no level: an error if their words say that something failed, and a
    warning if they tell of other trouble.
    """
    if not messages.count():
        return messages
    troubled = messages.set(~messages.str.contains(f"{_FAILURE}|{_TROUBLE}").fill_null(False), None)
    meant = troubled.set(troubled.str.contains(_NO_FAILURE).fill_null(False), None)
    levels = {True: Level.ERROR.value, False: Level.WARNING.value}
    return meant.str.contains(_FAILURE).replace_strict(levels, default=None, return_dtype=pl.String)


def status_level(status: pl.Expr) -> pl.Expr:
    """The level of a request in an access log, which has none of its own."""
    code = status.cast(pl.Int16, strict=False)
    failed = pl.when(code.is_between(500, 599)).then(pl.lit(Level.ERROR.value))
    return failed.when(code.is_between(100, 499)).then(pl.lit(Level.INFO.value))
