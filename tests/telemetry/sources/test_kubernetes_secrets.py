import base64
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from faultchain.telemetry.sources.kubernetes.masking import Masker

WORD = "hunter2x"
PLAIN = Masker([], public=())


def secret(**values):
    data = {key: base64.b64encode(value.encode()).decode() for key, value in values.items()}
    return {"kind": "Secret", "metadata": {"name": "db"}, "data": data}


def container(**fields):
    return PLAIN.object("Pod", {"spec": {"containers": [fields]}})["spec"]["containers"][0]


@pytest.mark.parametrize(
    "name",
    [
        "DB_PASSWORD",
        "PGPASSWORD",
        "DB_PASS",
        "MYSQL_PWD",
        "SECRET_KEY_BASE",
        "AWS_SECRET_ACCESS_KEY",
        "stripe.apiKey",
        "ENCRYPTION_KEY",
        "GITHUB_TOKEN_2",
        "REDIS_AUTH",
    ],
)
def test_a_variable_named_as_a_credential_is_masked(name):
    assert container(env=[{"name": name, "value": WORD}])["env"][0]["value"] == "[masked]"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("AUTH_SERVICE_ADDR", "auth:8080"),
        ("TOKEN_URL", "http://token:8080/v1/issue"),
        ("AUTH_SERVICE", "auth-token:8080"),
        ("AUTH_API", "http://auth:8080/login"),
        ("AUTH_GRPC", "auth.shop.svc:9000"),
        ("PEERS", "auth:8080,secret-store:8200"),
        ("PASSWORD_FILE", "/run/secrets/db"),
        ("KEYCLOAK_HOST", "keycloak"),
        ("DATABASE_URL", "jdbc:mysql://db:3306/shop?useSSL=false"),
        ("IMAGE", "http://web:80/layers/a@sha256:ab"),
        ("DB_PASSWORD", ""),
    ],
)
def test_an_address_stays_readable(name, value):
    assert PLAIN.setting(name, value) == value


@pytest.mark.parametrize(
    ("value", "kept"),
    [
        (f"postgres://app:{WORD}@db:5432/shop", "@db:5432/shop"),
        (f"postgres://app:a/b@{WORD}@db:5432/shop", "@db:5432/shop"),
        (f"redis://:{WORD}@cache:6379", "@cache:6379"),
        (f"app:{WORD}@tcp(db:3306)/shop", "@tcp(db:3306)/shop"),
        (f"https://{WORD * 4}@errors.example/7", "@errors.example/7"),
        (f"jdbc:mysql://db:3306/shop?password={WORD}&ssl=false", "&ssl=false"),
        (f"Server=db;Password={WORD};Database=shop", ";Database=shop"),
        (f"AccountKey={WORD};Endpoint=store:443", ";Endpoint=store:443"),
        (f"password={WORD} host=db port=5432", " host=db port=5432"),
        (f"-Ddb.pass={WORD} -Ddb.host=db", "-Ddb.host=db"),
        (f"https://chat.example/services/T0AB/B0CD/{WORD}", "https://chat.example/"),
        (f"db:\n  host: db\n  pass: two {WORD}\n  port: 5432", "port: 5432"),
        (f"key: |\n  {WORD}\n  {WORD}\nhost: db", "host: db"),
        (f'{{"secretKey": "{WORD}", "host": "db"}}', '"host": "db"'),
        (f"port 6379\nrequirepass {WORD}\n", "port 6379"),
        (f"<host>db</host><password>{WORD}</password>", "<host>db</host>"),
        (f"env:\n- name: DB_PASS\n  value: {WORD}\n", "DB_PASS"),
        (f"mysqladmin ping -h db -uroot -p{WORD}", "-h db"),
        (f"exec server --db-password {WORD} --db db:5432", "--db db:5432"),
        (f"curl -u admin:{WORD} http://web:80/", "http://web:80/"),
        (f"CREATE USER app IDENTIFIED BY '{WORD}';", "CREATE USER app"),
    ],
)
def test_a_credential_within_a_value_is_masked(value, kept):
    masked = PLAIN.setting("config", value)
    assert WORD not in masked
    assert kept in masked


@pytest.mark.parametrize(
    "words",
    [
        ["--password", WORD, "--host", "db"],
        [f"--api-key={WORD}", "--host", "db"],
        ["redis-server", "--requirepass", WORD, "--host", "db"],
        ["redis-cli", "-a", WORD, "--host", "db"],
        ["mysql", f"-p{WORD}", "--host", "db"],
        ["sh", "-c", f"PGPASSWORD={WORD} psql", "--host", "db"],
        ["--no-auth", "--host", "db"],
    ],
)
def test_arguments_are_masked(words):
    masked = container(args=words, livenessProbe={"exec": {"command": words}})
    assert WORD not in json.dumps(masked)
    assert masked["args"][-2:] == ["--host", "db"]


def test_references_to_secrets_stay():
    fields = {
        "env": [{"name": "PASSWORD", "valueFrom": {"secretKeyRef": {"name": "db", "key": "pw"}}}],
        "volumes": [{"name": "tls", "secret": {"secretName": "tls"}}],
    }
    assert container(**fields) == fields


def test_a_secret_keeps_only_its_name_and_keys():
    body = secret(password=WORD)
    body["metadata"] |= {"annotations": {"copy": WORD}, "managedFields": [WORD]}
    assert PLAIN.object("Secret", body | {"stringData": {"a": WORD}}) == {
        "kind": "Secret",
        "metadata": {"name": "db"},
        "data": {"password": ""},
    }


def test_copies_of_an_object_in_its_annotations_are_dropped():
    copy = json.dumps({"env": [{"value": WORD, "name": "PASSWORD"}]})
    body = {"metadata": {"annotations": {"original": copy, "revision": "3"}, "managedFields": []}}
    assert PLAIN.object("Deployment", body) == {"metadata": {"annotations": {"revision": "3"}}}


def test_a_secrets_value_is_masked_wherever_it_turns_up():
    masker = Masker([secret(seed=WORD, host="db.shop.svc", password="postgres")], {"postgres"})
    assert masker.prose(f"{WORD} refused by db.shop.svc (postgres)") == (
        "[masked] refused by db.shop.svc (postgres)"
    )


@given(st.text("abcXYZ0189!#$%*+/=?@^_-", min_size=8, max_size=30).map("q7{}z".format))
def test_no_password_survives_in_an_address(password):
    masked = PLAIN.setting("URL", f"amqp://app:{password}@queue:5672/jobs")
    assert masked == "amqp://app:[masked]@queue:5672/jobs"
