"""The one place where secrets, e-mail addresses and card numbers are masked.

Mask a text before anything cuts, splits or parses it: a cut can part a secret from the words that
give it away. The patterns have no look-around, so that polars can run them on whole columns too.
"""

import operator
import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache, reduce
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import polars as pl

MASK = "[masked]"
SHORTEST_SECRET = 6
"""A known value is sought in other text from this length. A shorter one is also a plain word."""
# So is a password of this many letters or fewer, such as `postgres`, if all are in lower case.
_LONGEST_WORD = 12

# Marks the spot at which a harmless text would look like a secret, until all patterns have run.
_SAFE = "\ue000"


class _Pattern(NamedTuple):
    """Its groups `before` and `after` stay, and `put` takes the place of what is between them."""

    signs: tuple[str, ...]
    """In lower case. It is tried only on text that holds one of them."""
    regex: str
    put: str


def _secret(signs: str, before: str, secret: str, after: str = "", put: str = MASK) -> _Pattern:
    regex = f"(?i)(?P<before>{before})(?:{secret})(?P<after>{after})"
    return _Pattern(tuple(signs.split("|")), regex, put)


def _harmless(signs: str, before: str, after: str) -> _Pattern:
    return _secret(signs, before, "", after, _SAFE)


_NAME = (
    r"pass(?:word|wd|phrase|code)|[_.-]pass|pwd|secret|token|jwt|sess(?:ion)?[_.-]?(?:id|key)"
    r"|\bcv[cv]2?|(?:api|access|account|private|secret|encryption|signing)[_-]?key"
)
_NAMES = "pass|pwd|secret|token|jwt|sess|key|cvc|cvv"
_SECRET_KEY = re.compile(
    rf"(?i)(?:{_NAME}|passwords|authorization|cookies?|credentials?|card.?(?:number|no)|cv[cv]"
    r"|(?:^|[_.-])(?:pin|auth)|^session)$"
)
# ASCII only, since polars is much slower with Unicode's letters.
_WORD, _START, _END = "[A-Za-z0-9_]", r"(?:^|[^A-Za-z0-9_])", r"(?:$|[^A-Za-z0-9_])"
_MARKS = "[^A-Za-z0-9_]{1,6}"
_EQUALS = r"(?:=|%(?:25)?3D)"
_TOKEN = r"[A-Za-z0-9_.~+/=%-]"
_BARE = rf"[^\s,;&)}}{_SAFE}]+"
# A quotation that was cut short may lack its closing mark.
_QUOTED = r"""\\"(?:[^"\\\n]|\\[^"])*(?:\\")?|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?"""
_ARGUMENT = rf"{_QUOTED}|[^\s`{_SAFE}]+"
_PASSWORD = rf"""[^\s"'{_SAFE}]{{1,256}}"""
# Of any length, and yet a line of many addresses is scanned only once.
_UP_TO_NEXT_URL = rf"""(?:[^\s"':{_SAFE}]|:+(?:/?[^\s"':/{_SAFE}]))+:*/?"""
_OPTIONS = r"(?: [^\n|;]{0,200}?)??"
_PLAIN_NAME = r"(?-i:[A-Za-z][a-z]{0,13}(?:[-./_](?:[a-z]{1,14}|v?[0-9]{1,4}))*|[1-5][0-9][0-9])"
_REASON = (
    r"(?:kubectl|open|read|no|not|too|must|failed|unable|error|invalid|permission|context|EOF"
    r"|alter|unauthorized|oauth2|AccessDenied\w*|[A-Za-z]+(?:Error|Exception))"
)
_LETTER, _LOCAL = "[A-Za-z0-9_\u00c0-\u024f-]", "[A-Za-z0-9_.+\u00c0-\u024f-]"
_AT = r"(?:@|%40|\\u0040)"
_HOST = r"[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*"

_PATTERNS = (
    _harmless(MASK, "", re.escape(MASK)),
    _secret("private key", "", r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:-?[^-])*"),
    # Addresses. A port is no password, and a service may be called `token`.
    _secret("pass|pwd", r"(?:^|[@,])(?:password|passwd|pwd):", "[0-9]{2,5}", _END),
    _harmless("@|token|secret|jwt", r"(?:^|//|[@,])(?-i:[a-z0-9.-]+)", r":[0-9]{2,5}(?:$|[\s/,])"),
    _secret("@", rf":(?://|\\/\\/)[^\s:/@{_SAFE}]*:", _UP_TO_NEXT_URL, "@"),
    _secret("@", "://", rf"[^\s:/@{_SAFE}]{{16,}}", "@"),
    _secret("@tcp(|@unix(", rf"{_WORD}:", _PASSWORD, r"@(?:tcp|unix)\("),
    _secret("%40", r"%2F%2F[^\s%]*%3A", _PASSWORD, "%40"),
    _secret("sqlplus|oracle:", r"(?:sqlplus (?:-\w+ )?|oracle:(?:thin|oci):)\w+/", _PASSWORD, "@"),
    _secret("sig=|signature=", "[?&](?:sig|x-amz-signature|x-goog-signature)=", f"{_TOKEN}+"),
    _secret("key=|code=", "[?&](?:key|code)=", f"{_TOKEN}{{16,}}"),
    _secret("/bot", "/bot[0-9]+:", f"{_WORD}[A-Za-z0-9_-]{{20,}}"),
    _secret("hooks.slack", "", r"""hooks\.slack\.com/[^\s"']+"""),
    _secret(
        "/services/t|webhook",
        rf"://{_HOST}/(?:(?-i:services/T[A-Z0-9]+/)|api/webhooks/|webhookb2/)",
        rf"""[^\s"'{_SAFE}]+""",
    ),
    # Headers
    _harmless(
        "bearer|basic", "(?:bearer|basic) ", r"(?-i:[A-Za-z][a-z]*)(?:$|[\s,:;)\"']|\.\s|\.$)"
    ),
    _secret("bearer|basic", f"{_START}(?:bearer|basic)(?: |%20)", f"{_TOKEN}{{8,}}"),
    _harmless("authorization", r"authorization\W{1,4}", r"[a-z_.-]+(?:$|[^A-Za-z0-9_.~+/=%-])"),
    _secret(
        "authorization",
        rf"authorization[^\w{_SAFE}]{{1,4}}(?:{_SAFE}?(?:token|apikey) )?",
        f"{_TOKEN}{{12,}}",
    ),
    _secret(
        "cookie", rf"cookie[^\w{_SAFE}]{{1,5}}", r"""[\w.-]+(?:(?:=\\?"[^"\n]*"|=)[^\n"'=]*)+"""
    ),
    # Settings. In a sentence, a colon after `secret` or `token` leads to a name or to a reason.
    _secret("secret", "(?:client|api|app|jwt|shared|signing|webhook) secret: ", _BARE),
    _harmless(
        "secret|token|jwt",
        r"[^\s] (?:secret|token|jwt)",
        rf""": ["'`]?{_PLAIN_NAME}["'`.]?(?:$|[\s,;:)])""",
    ),
    _harmless("secret|pwd=/", r"(?-i:\.Secret|\bPWD)", ": [a-z]|=/"),
    _harmless(_NAMES, f"(?:{_NAME})", rf": +(?:(?-i:YES|NO)\b|<set to |{_REASON}(?:$|[ :]))"),
    _secret(
        _NAMES,
        rf"""(?:{_NAME})\\?["']?[ \t]{{0,32}}(?:=>|:|{_EQUALS})(?:\*\* )?[ \t]{{0,32}}"""
        rf"|--(?:{_NAME}) ",
        rf"{_QUOTED}|[^\s,;&)}}>*{_SAFE}](?:{_BARE})?|[>*][^\s*{_SAFE}](?:{_BARE})?",
    ),
    # A name and its value as two items: of a command's words, a header's pair or a variable.
    _secret(
        f"{_NAMES}|cookie|authorization",
        rf"""(?:--[a-z-]*|\(b?["'][a-z-]*)(?:{_NAME}|cookie|authorization)\\?["'], ?b?""",
        _QUOTED,
    ),
    _secret(
        _NAMES,
        rf"""name{_MARKS}[A-Za-z0-9_.-]*(?:{_NAME}){_MARKS}value\\?["']?[:=] ?""",
        f"{_QUOTED}|{_BARE}",
    ),
    _secret("with password ", "with password ", rf"[^\s{_SAFE}0-9]*[0-9][^\s]*"),
    _secret("credential", "credentials?=", _BARE),
    _secret(_NAMES, f"(?:{_NAME})>", rf"[^<\n{_SAFE}]{{1,256}}", "</"),
    _secret("password|identified", "(?:password|identified by) ", "'[^']*'"),
    _secret("密码|口令|密钥", "(?:密码|口令|密钥) ?(?:[:=\uff1a]|是|为) ?", "[!-~]+"),
    # Commands whose option for a password does not say so. Elsewhere, `-p` is a port.
    _secret(
        "curl ",
        rf"""curl{_OPTIONS} (?:-u|--user)[ =]?["']?[^\s:]{{1,64}}:""",
        rf"""[^\s"'`{_SAFE}]+""",
    ),
    _secret("mysql|mariadb", rf"(?:mysql|mariadb)[a-z-]*{_OPTIONS} (?-i:-p)", _ARGUMENT),
    _secret("redis-cli", f"redis-cli{_OPTIONS} -a ", _ARGUMENT),
    _secret(
        "sshpass|docker login|mongo",
        f"(?:sshpass|(?:docker login|mongo(?:sh|dump|restore)?){_OPTIONS}) (?-i:-p) ?",
        _ARGUMENT,
    ),
    # Redis's AUTH, with or without a user, and not the errors that speak of it.
    _harmless(
        "auth ",
        "(?-i:AUTH)",
        r" (?:<password>|(?-i:[a-z]+ [a-z]+ [a-z]+[ .])|(?:failed|error|command|required|with|to"
        rf"|and|is|was|plain|login){_END})",
    ),
    _secret(
        "auth |auth\"|auth'|auth\\",
        rf"""{_START}(?-i:AUTH)(?:\\?["'],?)? |args ?[=:] ?\[?auth |\] "auth" """,
        rf"(?:{_ARGUMENT})(?:,? (?:{_ARGUMENT}))?",
    ),
    _secret("'auth'|\"auth\"", r"""["']auth["'],\s*"?args"?: ?\[""", rf"[^\]{_SAFE}]+"),
    _secret("auth\\r", r"AUTH\\r\\n", rf"""[^\s"'{_SAFE}]+"""),
    # Keys and tokens that are known by their form
    _secret("eyj", "", r"(?-i:eyJ)[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,}(?:\.[A-Za-z0-9_-]*)?"),
    _secret(
        "akia|asia|aiza|glpat-|github_pat|ghp_|gho_|ghs_|ghu_|k_live|k_test|sk-|xox",
        _START,
        rf"(?-i:A[KS]IA[0-9A-Z]{{16}}|(?:AIza|glpat-|github_pat_|gh[opsu]_|sk-)[A-Za-z0-9_-]{{20,}}"
        rf"|[sr]k_(?:live|test)_{_WORD}{{6,}}|xox[abp]-[A-Za-z0-9_-]{{10,}})",
    ),
    # E-mail addresses, and not the nodes, units, files and machine accounts that look like one.
    _harmless("@", rf"{_START}(?:rabbit|git)|://[A-Za-z0-9_.-]+", "@"),
    _harmless(
        "@",
        "",
        rf"@{_HOST}\.(?:svc|cluster\.local|gserviceaccount\.com|service|socket|timer|mount|scope"
        rf"|slice|png|jpg|svg|js){_END}",
    ),
    # Tracers name a managed database `name@host`, and no mail is delivered to such a host.
    _harmless(
        "@",
        "",
        rf"@{_HOST}\.(?:amazonaws\.com|database\.azure\.com|database\.windows\.net)(?:{_END}|_)",
    ),
    _secret(
        "@|%40|\\u0040",
        "",
        rf"(?:{_LOCAL}{{1,32}}')?{_LOCAL}{{1,64}}{_AT}(?:{_LETTER}+\.)+[A-Za-z]{{2,}}",
    ),
)
_SIGNS = sorted({sign for pattern in _PATTERNS for sign in pattern.signs} - {MASK})
_ANY_SIGN = re.compile("|".join(map(re.escape, _SIGNS)))
# By the first digits of the large issuers. Luhn's check then tells a card from an id.
_CARD = (
    r"(?:^|[^0-9A-Za-z.-])"
    r"(?:(?:4[0-9]|5[1-5]|2[2-7]|35|6[025])[0-9]{2}(?:(?:[ +-]|%20)?[0-9]{4}){3}"
    r"|3[47][0-9]{2}[ -]?[0-9]{6}[ -]?[0-9]{5})[0-9A-Za-z_]?"
)


def names_a_secret(name: str) -> bool:
    """Whether a key or a variable, such as `db_password`, holds a secret by its name."""
    return _SECRET_KEY.search(name) is not None


def telling_secrets(values: Iterable[str], names: Collection[str] = ()) -> list[str]:
    """Those of some secret values that can be masked wherever they stand, the longest first.

    The rest are plain words too, or part of one of the `names` that a diagnosis needs.
    """
    telling = {
        value
        for value in values
        if len(value) >= SHORTEST_SECRET
        and not (value.isalpha() and value.islower() and len(value) <= _LONGEST_WORD)
        and not any(value in name for name in names)
    }
    return sorted(telling, key=lambda value: (-len(value), value))


def redact(text: str, known: Iterable[str] = ()) -> str:
    """The text with its secrets, e-mail addresses and card numbers masked. `known` are values that
    are secret wherever they stand.
    """
    for value in (*known, *_cards(_compiled(_CARD).findall(text))):
        text = text.replace(value, MASK)
    if not _ANY_SIGN.search(lower := text.lower()):
        return text
    for signs, regex, put in _PATTERNS:
        if any(sign in lower for sign in signs):
            text = _compiled(regex).sub(rf"\g<before>{put}\g<after>", text)
    return text.replace(_SAFE, "")


def redact_column(texts: "pl.Series", known: Sequence[str] = ()) -> "pl.Series":
    """As `redact`, for each text of a column."""
    if not texts.count():
        return texts
    candidates = texts.filter(texts.str.contains(_CARD)).str.extract_all(_CARD)
    numbers = candidates.explode(empty_as_null=False).unique()
    if values := [*known, *_cards(numbers)]:
        texts = texts.str.replace_many(values, [MASK], leftmost=True)
    rows = texts.str.contains_any(_SIGNS, ascii_case_insensitive=True).arg_true()
    if rows.is_empty():
        return texts
    written = texts.gather(rows)
    found = written.str.extract_many(_SIGNS, ascii_case_insensitive=True, overlapping=True)
    # To find a match is much quicker than to replace it, and most signs are only words.
    matches = [written.str.contains(each.regex) for each in _signed(found) if each.put == MASK]
    if not matches or not (is_hit := reduce(operator.or_, matches)).any():
        return texts
    written = written.filter(is_hit)
    masked = distinct = written.unique()
    for _, regex, put in _signed(found.filter(is_hit)):
        masked = masked.str.replace_all(regex, f"${{before}}{put}${{after}}")
    masked = masked.str.replace_all(_SAFE, "", literal=True)
    return texts.clone().scatter(rows.filter(is_hit), written.replace_strict(distinct, masked))


def _signed(signs: "pl.Series") -> list[_Pattern]:
    """The patterns that may match texts with these lists of signs."""
    present = {MASK, *signs.explode(empty_as_null=False).unique().str.to_lowercase()}
    return [each for each in _PATTERNS if not present.isdisjoint(each.signs)]


def redact_all(value: Any, known: Sequence[str] = ()) -> Any:
    """Masks every string in a JSON value, and the whole of a member whose key names a secret."""
    if isinstance(value, str):
        return redact(value, known)
    if isinstance(value, list | tuple):
        return [redact_all(item, known) for item in value]
    if not isinstance(value, dict):
        return MASK if isinstance(value, int) and redact(str(value)) == MASK else value
    masked, in_cookies = {}, False
    is_variable = names_a_secret(str(value.get("name", "")))
    for key, item in value.items():
        is_secret = in_cookies or names_a_secret(key) or (is_variable and key == "value")
        masked[redact(key, known)] = MASK if is_secret else redact_all(item, known)
        # Read as pairs, `cookie=a=1; b=2` is two members.
        in_cookies = is_secret and isinstance(item, str) and item.endswith(";")
    return masked


def redact_record(message: str, fields: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """Masks a message and its fields. A field that was parsed out of a secret is one too."""
    masked = redact(message)

    def is_hidden(value: Any) -> bool:
        return masked != message and str(value) in message and str(value) not in masked

    return masked, redact_all({k: MASK if v and is_hidden(v) else v for k, v in fields.items()})


@cache
def _compiled(regex: str) -> re.Pattern[str]:
    """On first use, since most commands need few of them."""
    return re.compile(regex)


def _cards(candidates: Iterable[str]) -> list[str]:
    """A candidate may begin with the character before it, and ends with any that runs on."""
    numbers = (each if each[0].isdigit() else each[1:] for each in candidates)
    return [number for number in numbers if _is_card(re.sub("[ +-]|%20", "", number))]


def _is_card(number: str) -> bool:
    if not number.isdigit() or len(number) != (15 if number.startswith(("34", "37")) else 16):
        return False
    digits = [int(digit) for digit in reversed(number)]
    return not (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10
