-- Additive: programs of format 3 go on using the file, so user_version stays as it is.
-- Each request to a model, under the first of its quest's sessions in which it was seen.
CREATE TABLE requests (
    quest INTEGER NOT NULL,
    reply INTEGER NOT NULL,
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    spent INTEGER NOT NULL,
    PRIMARY KEY (quest, reply)
) WITHOUT ROWID;
CREATE INDEX requests_by_session ON requests (session, spent);

-- The session for which `requests` has all that the meter has read.
ALTER TABLE meters ADD COLUMN session INTEGER NOT NULL DEFAULT 0;
CREATE INDEX meters_by_session ON meters (session);
ALTER TABLE meters ADD COLUMN mark INTEGER NOT NULL DEFAULT 0;
ALTER TABLE meters ADD COLUMN usual_window INTEGER NOT NULL DEFAULT 0;
ALTER TABLE meters ADD COLUMN total INTEGER NOT NULL DEFAULT 0;
ALTER TABLE meters ADD COLUMN last_prompt_time INTEGER NOT NULL DEFAULT 0;
ALTER TABLE meters ADD COLUMN renamed_at INTEGER NOT NULL DEFAULT -1;
ALTER TABLE meters ADD COLUMN name_beside INTEGER NOT NULL DEFAULT 0;
ALTER TABLE meters ADD COLUMN limit1_used INTEGER NOT NULL DEFAULT 0;
ALTER TABLE meters ADD COLUMN limit1_minutes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE meters ADD COLUMN limit1_resets INTEGER NOT NULL DEFAULT 0;
ALTER TABLE meters ADD COLUMN limit1_seen INTEGER NOT NULL DEFAULT 0;
ALTER TABLE meters ADD COLUMN limit2_used INTEGER NOT NULL DEFAULT 0;
ALTER TABLE meters ADD COLUMN limit2_minutes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE meters ADD COLUMN limit2_resets INTEGER NOT NULL DEFAULT 0;
ALTER TABLE meters ADD COLUMN limit2_seen INTEGER NOT NULL DEFAULT 0;
