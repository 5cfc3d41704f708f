"""The ways in which postmortems tell their symptom, cause, fix and mechanism."""
# ruff: noqa: RUF001

import pytest

from faultchain.kb_ingest.extract.concepts import word_table
from faultchain.kb_ingest.extract.wordings import find_wording

STEPS = [
    ("10:00", "The gateway's certificate expires"),
    ("10:05", "Customers report that checkout fails"),
    ("10:10", "Restarted the gateway, with no effect"),
    ("10:12", "Doubled the replicas; errors keep growing"),
    ("10:15", "Opened a ticket with the vendor"),
    ("10:40", "New certificates generated"),
    ("10:45", "Checkout is back to normal"),
    ("11:30", "Added an alert on expiry"),
]


@pytest.mark.parametrize(
    ("head", "step"),
    [
        ("| Time | Event |\n|---|---|\n", "| {} | {} |\n"),
        ("| Time | Who | Event |\n|:-|:-|:-|\n", "| **2025-01-31 {}** | | {} |\n"),
        ("", "- **{} UTC** - {}\n"),
        ("", "* [{} CET] {}.\n"),
        ("", "31-01-2025 {} - {}\n\n"),
        ("", "- *January 31st, {}* {}\n"),
        ("Time | Event\n--- | ---\n", "Fri 2025-01-31 {} | {}\n"),
        ("", "31 Jan {}: {}\n"),
        ("", "{}AM [Logged]: {}\n"),
        ("", "### {}\n\n{}\n\n"),
        ("", "### Jan 31, {}: {}\n\n"),
        ("", "Jan 31, 2025 {} AM: {}<br>"),
    ],
)
def test_a_timeline_gives_the_cause_and_what_ended_the_incident(read, head, step):
    timeline = head + "".join(step.format(*each) for each in STEPS)
    factors = "## Contributing factors\n- Too much noise in the alert channel\n"
    entry = read("a.md", f"# Friday\n## Timeline\n{timeline}\n{factors}")
    assert entry.root_cause.endswith(("certificate expires", "certificate expires."))
    assert entry.symptom.rstrip(".").endswith("checkout fails")
    assert entry.recovery.rstrip(".").endswith("New certificates generated")
    assert "Restarted" not in entry.recovery and entry.mechanism == "certificate_expired"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "The cause was a full disk.\n## Contributing factors\n- The cache was cold",
            "The cause was a full disk.",
        ),
        (
            "## Contributing factors\n- Nobody was on call\n## Root cause\nA job filled the disk.",
            "A job filled the disk.",
        ),
        (
            "## Five whys\n**Why?** The site was down.\n## Root cause\nA job filled the disk.",
            "A job filled the disk.",
        ),
        (
            "## Contributing factors\n- No monitoring\n- A job filled the disk",
            "A job filled the disk",
        ),
        (
            "## What went wrong?\nA job hung.\n## In the future\nHangs lead to outages.",
            "A job hung.",
        ),
        (
            "## Root cause: five whys\nA job hung. We removed its lock file by script.",
            "A job hung. We removed its lock file by script.",
        ),
        ("## Contributing factors\n- No monitoring\n- The runbook was out of date", None),
        ("## Root cause\n*Describe what led to the incident*\n\nA job hung.", "A job hung."),
        ("## Root cause\nA job hung.[^1]\n\n[^1]: Errors are listed elsewhere.", "A job hung."),
        ("## Root cause\n~~DNS was slow.~~ A job hung. We restarted it.", "A job hung."),
        ("It was hard to debug because the logs were missing. The root cause is unknown.", None),
        (
            "## Timeline\n- 10:00 Root cause identified\n- 10:05 Fix deployed\n- 10:09 Resolved",
            None,
        ),
        (
            "## Timeline\n- 9:00 Version 4 is deployed\n- 9:05 Errors rise\n- 9:20 Rolled back",
            "Version 4 is deployed",
        ),
        (
            "## Timeline\n- 9:05 Errors rise\n- 9:20 Identified a missing index on orders",
            "Identified a missing index on orders",
        ),
        (
            "We suspected DNS, but it turned out to be a full disk.",
            "We suspected DNS, but it turned out to be a full disk.",
        ),
    ],
)
def test_the_cause(read, text, cause):
    assert read("a.md", f"# Friday\nLogins failed.\n\n{text}").root_cause == cause


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("We rolled back. That did not help. We killed the job, and logins recovered.", "killed"),
        ("After the node was rebooted, users were able to log in.", "rebooted"),
        ("## Fix\nWe took the event out of the queue. After this, it recovered by itself.", "took"),
        ("## Remediation\n- Timeout values increased", "increased"),
        ("The key was rotated, resulting in the repair of all broken services.", "rotated"),
        ("Once the cause was known, a fix was promptly made.", None),
        ("## Timeline\n- 9:05 Errors\n- 9:20 Node drained\n## Cause\nThe node hung.", "drained"),
        ("IMPACT\nAll failed. It recovered automatically.", "automatically"),
        ("## Remediation\nWe are in the process of deploying a larger cluster.", None),
        ("The problem resolved itself at noon.", "resolved itself"),
        (
            "## Resolution\nWe raised a ticket. We doubled the disk.\n### Long term\nMove it.",
            "doubled",
        ),
        (
            "## Timeline\n1005 - alerts fire\n1020 - on-call scales up the pool\n1030 - all clear",
            "scales",
        ),
        (
            "## Timeline\n- 10:05 Errors\n- Fix: a larger disk was attached\n- 11:00 Call ends",
            "disk",
        ),
        (
            "## Resolution\nResolved at 10:30.\n## Timeline\n10:20 Failed over\n10:30 Resolved",
            "over",
        ),
        ("## Timeline\n- 10:05 Fix deployed\n- 10:09 Resolved", None),
        (
            "## Timeline\n- 9:05 Pods keep restarting\n- 9:06 Status updated\n- 9:09 Resolved",
            None,
        ),
        ("The incident was resolved by the platform team after 40 minutes.", None),
        ("We tried to restart it, but the errors persisted.", None),
        ("A restart did fix the issue. 17:43 AC We seem to have fixed the issue", "restart"),
        (
            "Once this bug was identified, it was simple to perform a restart. It is back up.",
            "rest",
        ),
        ("## Timeline\n9.05 Errors\n\n9.20 Node drained\n\n9.25 Resolved", "Node drained"),
        ("## Long-term fix\nReplace the queue.", None),
    ],
)
def test_the_fix(read, text, fix):
    found = read("a.md", f"# Friday\nLogins failed.\n\n{text}").recovery
    assert fix in found if fix else found is None
    assert not any(other in (found or "") for other in ("rolled", "ticket", "Move", "Call"))


@pytest.mark.parametrize(
    "text",
    [
        "## Impact\n*Describe how users were impacted*\n\nLogins failed.\n\nMTTD: 5h",
        "## Impact\nNo data was lost. Logins failed. Billing was not affected.",
        "## Impact\nLogins failed.[^a]\n\n[^a]: Errors, saturation and timeouts were checked.",
        "## Fault\nThe code had a bug.\n## Impact\nLogins failed.",
        "## Impact\n| Who | Cases | Time |\n|-|-|-|\n| All | 2 | 1h |\n## Summary\nLogins failed.",
        "Resolved\nLogins failed. This was on the ninth of August, in the afternoon.",
        "IMPACT\nLogins failed.\nWHAT WE ARE DOING NEXT\nSlow queries get a timeout.",
        "## Summary\nWe run a shop. Logins failed. The errors were resolved by noon.",
        "## Summary\nLogins failed.\n## Impact\n- Who was hit? (i.e. errors, an outage)",
        "This report describes the outage. We are back, with no loss of data. Logins failed.",
        "## Summary\nLogins failed.\n![Errors and timeouts](errors.png)",
    ],
)
def test_the_symptom(read, text):
    assert read("a.md", f"# Friday\n{text}").symptom == "Logins failed."


@pytest.mark.parametrize(
    "text",
    [
        "下单接口报错。数据库出现死锁。",
        "下单失败，日志里有死鎖。",
        "库存服务发生死锁，怀疑是索引问题。",
        "起初以为是慢查询，最后发现是死锁。",
        "不是网络问题，而是两个事务互相等待。",
        "现象：订单表死锁。\n原因：事务A持有行锁，事务B等待该锁。事务B长时间持有另一把锁。",
        "现象：转账时死锁，事务回滚。\n原因：两个请求更新账户的顺序不同。",
        "下单失败。\n```\nDeadlock found when trying to get lock; try restarting transaction\n```",
    ],
)
def test_chinese_notes_about_deadlocks(read, text):
    assert read("a.md", f"# 周五\n{text}").mechanism == "opposite_order_deadlock"


@pytest.mark.parametrize(
    ("text", "mechanism"),
    [
        ("原因是两个线程发生死锁。", "process_deadlock"),
        ("排除了死锁。没有发现死锁。", None),
        ("The cause was clock drift on one host.", "clock_skew"),
        ("The cause was that the subnet ran out of IP addresses.", "addresses_exhausted"),
        ("The cause was an expired API key.", "credentials_expired"),
        ("The cause was that etcd lost quorum.", "quorum_lost"),
        ("The cause was that the connection pool was exhausted.", "connection_pool_exhausted"),
        ("The connection pool was exhausted, because of a connection leak.", "connection_leak"),
        ("The cause was a bad release that had a memory leak.", "memory_pressure"),
        ("The cause was a power cut.\n## Fix\nThe node was cordoned. It is cordoned still.", None),
        (
            "It was caused by a config change that broke probes. The read-only database fell out.",
            "bad_config",
        ),
        ("```\nx509: certificate signed by unknown authority\n```", "certificate_untrusted"),
        ("The log said `exec /app: exec format error`.", "wrong_architecture"),
        ("```\ndial tcp 10.0.0.1:80: i/o timeout\n```", None),
        ("The cause was a power cut. My laptop then said `exec /app: exec format error`.", None),
        ("```\nexec /app: exec format error\nFATAL: sorry, too many clients already\n```", None),
    ],
)
def test_the_mechanism(read, text, mechanism):
    assert read("a.md", f"# Friday\nLogins failed.\n\n{text}").mechanism == mechanism


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("a.wiki", "== Impact ==\n{}\n=== Root cause ===\n'''{}'''\n==Resolution==\n{}"),
        ("a.adoc", "= Friday\n\n== Impact\n{}\n\n== Root cause\n{}\n\n== Resolution\n{}"),
        ("a.rst", "Impact\n~~~~~~\n{}\n\n.. image:: a.png\n\nThe Cause\n^^^^^^^^^\n{}\n\n:Fix: {}"),
        ("a.txt", "Friday\n\nWho Was Impacted\n{}\nWhat caused it?\n{}\nHow we resolved this\n{}"),
        ("a.md", "**Impact** {}\n**Root Cause** {}\n**Mitigation** {}"),
        ("a.md", "- **What is wrong?** {}\n- **What caused it?** {}\n- **What fixed it?** {}"),
        (
            "a.md",
            '+++\ntitle = "Friday"\nsummary = "{}"\n+++\n## RCA & actions taken\n{}\n## Fix\n{}',
        ),
        ("a.txt", "周五\n故障现象：{}\n根本原因深度分析：{}\n应急处置措施：{}"),
    ],
)
def test_sections_in_any_markup(read, name, layout):
    fields = ("Logins failed.", "A crawler on the search page.", "A larger cache.")
    entry = read(name, layout.format(*fields))
    assert (entry.symptom, entry.root_cause, entry.recovery) == fields


@pytest.mark.parametrize(
    "text",
    [
        "The site was unreachable, leading to a failed uptime check.",
        "We are investigating an issue causing delays.",
        "This incident caused delays. I apologize for causing them.",
        "This was not detected by the suite because it has no such case.",
        "## Root cause\nUnclear\n## Resolution\nThe issue was quickly identified and patched.",
        "## Root cause\nSee the private report\n## Fix\nWe reviewed the disks.",
        "- [ ] Restart the job that caused this\n- [x] A solution that resolves it is in place",
        "To ensure that it does not recur, we have disabled the job.",
        "One way to fix this is to have more users.",
        "## What went wrong\nThe call began late.\n## What went well\nThe alert fired.",
        "网站宕机，导致用户投诉。原因有待分析。",
        "A stale key caused a delay, and resulted in the outage lasting an hour.",
        "经过维修，系统于中午恢复正常。",
        "At noon we had restored connectivity.\n## Mitigation\nThe vendor is investigating",
        "## Notes\nSee above\n*Provide a way to tell that this is causing the errors.*",
        "## Why did recovery take so long?\nIt turned out that the alarms were misleading.",
    ],
)
def test_weak_evidence_gives_no_cause_and_no_fix(read, text):
    entry = read("a.md", f"# Friday\nLogins failed.\n\n{text}")
    assert (entry.root_cause, entry.recovery) == (None, None)


def test_a_lead_in_brings_its_list(read):
    entry = read("a.md", "Logins failed. The cause was twofold:\n* A lock\n* A cold cache")
    assert entry.root_cause == "The cause was twofold: A lock. A cold cache"


def test_an_effect_is_followed_back_to_its_cause(read):
    text = "The cache failed over. This resulted in a cold start. This caused a memory leak."
    assert read("a.md", f"# Friday\n{text}").root_cause == text


def test_the_summary_speaks_for_an_analysis_that_never_comes_to_the_point(read):
    analysis = "We have two zones. Each has a queue. Workers read it. They keep a lease."
    entry = read("a.md", f"## Summary\nIt was caused by a typo.\n## Root cause\n{analysis}")
    assert entry.root_cause.startswith("It was caused by a typo.")


def test_what_ended_the_incident_comes_before_later_remediation(read):
    text = "It was resolved by a rollback.\n## Remediation\nWe added a second region."
    assert read("a.md", f"# Friday\n{text}").recovery.startswith("It was resolved by a rollback.")


def test_a_step_that_mends_what_the_cause_names_is_the_fix(read):
    steps = "- 9:00 Errors\n- 9:30 Docker logs cleared\n- 9:40 Added a wiki page"
    entry = read("a.md", f"## Cause\nDocker logs grew.\n## Timeline\n{steps}")
    assert entry.recovery == "Docker logs cleared"


def test_no_wording_fits_every_sentence():
    names = word_table("wordings.yaml")
    assert not [name for name in names for text in ("", "x", "字") if find_wording(name, text)]
