CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);

CREATE TABLE alert_groups (
	job_id VARCHAR NOT NULL,
	started_at DATETIME NOT NULL,
	ties JSON NOT NULL,
	PRIMARY KEY (job_id)
);

CREATE TABLE alerts (
	id VARCHAR NOT NULL,
	job_id VARCHAR NOT NULL,
	document TEXT NOT NULL,
	PRIMARY KEY (id)
);

CREATE TABLE api_keys (
	digest VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	role VARCHAR NOT NULL,
	created_at DATETIME NOT NULL,
	revoked_at DATETIME,
	PRIMARY KEY (digest)
);

CREATE TABLE diagnoses (
	id VARCHAR NOT NULL,
	created_at DATETIME NOT NULL,
	bundle_path VARCHAR NOT NULL,
	checksum VARCHAR NOT NULL,
	document TEXT NOT NULL, status VARCHAR, component VARCHAR, mechanism VARCHAR, needs_review BOOLEAN, vector BLOB, features BLOB, digest VARCHAR, fingerprint VARCHAR, symptom_entity VARCHAR,
	PRIMARY KEY (id)
);

CREATE TABLE graph_facts (
	source VARCHAR NOT NULL,
	source_namespace VARCHAR NOT NULL,
	relation VARCHAR NOT NULL,
	target VARCHAR NOT NULL,
	target_namespace VARCHAR NOT NULL,
	time BIGINT NOT NULL,
	detail VARCHAR NOT NULL,
	origin VARCHAR NOT NULL,
	since BIGINT NOT NULL,
	until BIGINT NOT NULL
);

CREATE TABLE graph_sources (
	origin VARCHAR NOT NULL,
	time BIGINT NOT NULL,
	PRIMARY KEY (origin)
);

CREATE TABLE graph_spellings (
	text VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	namespace VARCHAR NOT NULL,
	how VARCHAR NOT NULL,
	kind VARCHAR NOT NULL,
	"key" VARCHAR NOT NULL,
	stem VARCHAR NOT NULL,
	tail VARCHAR NOT NULL,
	origin VARCHAR NOT NULL,
	since BIGINT NOT NULL,
	until BIGINT NOT NULL
);

CREATE TABLE jobs (
	id VARCHAR NOT NULL,
	kind VARCHAR NOT NULL,
	state VARCHAR NOT NULL,
	subject TEXT NOT NULL,
	upload VARCHAR,
	idempotency_key VARCHAR,
	created_at DATETIME NOT NULL,
	due_at DATETIME,
	attempts INTEGER NOT NULL,
	finished_at DATETIME,
	diagnosis_id VARCHAR,
	error TEXT,
	merged_into VARCHAR,
	notify_at DATETIME, stated JSON, error_place TEXT,
	PRIMARY KEY (id)
);

CREATE TABLE kb_entries (
	number INTEGER NOT NULL,
	id VARCHAR NOT NULL,
	is_embedded BOOLEAN NOT NULL,
	is_placed BOOLEAN NOT NULL,
	missing INTEGER NOT NULL,
	features BLOB NOT NULL,
	document TEXT NOT NULL,
	PRIMARY KEY (number),
	UNIQUE (id)
);

CREATE TABLE kb_state (
	name VARCHAR NOT NULL,
	value VARCHAR NOT NULL,
	PRIMARY KEY (name)
);

CREATE TABLE kb_vectors (
	number INTEGER NOT NULL,
	vector BLOB NOT NULL,
	PRIMARY KEY (number)
);

CREATE TABLE lesson_sketches (
	page INTEGER NOT NULL,
	content BLOB NOT NULL,
	PRIMARY KEY (page)
);

CREATE TABLE lessons (
	number INTEGER NOT NULL,
	diagnosis_id VARCHAR NOT NULL,
	is_pending BOOLEAN NOT NULL,
	digest VARCHAR,
	document TEXT NOT NULL,
	vector BLOB,
	PRIMARY KEY (number)
);

CREATE TABLE mechanisms (
	id VARCHAR NOT NULL,
	title TEXT NOT NULL,
	PRIMARY KEY (id)
);

CREATE TABLE upload_parts (
	upload VARCHAR NOT NULL,
	number INTEGER NOT NULL,
	content BLOB NOT NULL,
	PRIMARY KEY (upload, number)
);

CREATE TABLE verdicts (
	number INTEGER NOT NULL,
	diagnosis_id VARCHAR NOT NULL,
	document TEXT NOT NULL, fingerprint VARCHAR, component VARCHAR,
	PRIMARY KEY (number)
);

CREATE INDEX graph_facts_origin ON graph_facts (origin);

CREATE INDEX graph_facts_source ON graph_facts (source, target);

CREATE INDEX graph_facts_target ON graph_facts (target);

CREATE INDEX graph_spellings_key ON graph_spellings ("key");

CREATE INDEX graph_spellings_origin ON graph_spellings (origin);

CREATE INDEX graph_spellings_stem ON graph_spellings (stem);

CREATE INDEX graph_spellings_tail ON graph_spellings (tail);

CREATE INDEX ix_alert_groups_started_at ON alert_groups (started_at);

CREATE INDEX ix_alerts_job_id ON alerts (job_id);

CREATE INDEX ix_diagnoses_component ON diagnoses (component);

CREATE INDEX ix_diagnoses_digest ON diagnoses (digest);

CREATE INDEX ix_diagnoses_listed ON diagnoses (created_at, id, status, needs_review, component, mechanism, symptom_entity, fingerprint);

CREATE INDEX ix_jobs_due_at ON jobs (due_at);

CREATE INDEX ix_jobs_notify_at ON jobs (notify_at);

CREATE INDEX ix_kb_entries_is_embedded ON kb_entries (is_embedded);

CREATE INDEX ix_lessons_digest ON lessons (digest);

CREATE INDEX ix_lessons_is_pending ON lessons (is_pending);

CREATE INDEX ix_verdicts_diagnosis_id ON verdicts (diagnosis_id);

CREATE INDEX ix_verdicts_fingerprint ON verdicts (fingerprint);

CREATE TRIGGER diagnoses_are_immutable BEFORE UPDATE OF id, checksum, document ON diagnoses BEGIN SELECT RAISE(ABORT, 'a diagnosis is immutable'); END;

CREATE UNIQUE INDEX ix_jobs_idempotency_key ON jobs (idempotency_key);

CREATE UNIQUE INDEX ix_lessons_diagnosis_id ON lessons (diagnosis_id);

INSERT INTO "alembic_version" VALUES('0006');
