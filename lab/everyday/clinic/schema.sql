CREATE TABLE visits (
    id bigserial PRIMARY KEY,
    patient text NOT NULL,
    doctor integer NOT NULL,
    room text NOT NULL DEFAULT 'A1',
    due timestamp NOT NULL,
    waited_min integer,
    reminded boolean NOT NULL DEFAULT false
);

-- Large enough that reading all of it takes far longer than a busy machine's jitter.
INSERT INTO visits (patient, doctor, due, waited_min)
SELECT 'Patient-' || n % 50000 || '@mail.example', n % 2000,
       timestamp '2024-01-01' + n * interval '1 minute', n % 37
FROM generate_series(1, 1500000) AS n;

CREATE INDEX visits_patient_idx ON visits (lower(patient));

-- It has no index: one query a request is cheap, and one for each visit is not.
CREATE TABLE prescriptions AS
SELECT id AS visit, 'RX-' || id % 900 AS code FROM visits WHERE id % 7 = 0;

ANALYZE;
GRANT ALL ON ALL TABLES IN SCHEMA public TO schedule, reminders;
GRANT ALL ON ALL SEQUENCES IN SCHEMA public TO schedule;
GRANT pg_monitor TO monitor;
ALTER DATABASE clinic SET log_statement = 'ddl';
