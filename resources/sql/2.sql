-- Additive: programs of format 1 go on using the file, so user_version stays as it is.
CREATE TABLE format (number INTEGER NOT NULL);
INSERT INTO format VALUES (2);

ALTER TABLE handoffs ADD COLUMN held_since INTEGER NOT NULL DEFAULT 0;

-- The user's own words for an agent. Its turn comes after the handoff `after_handoff`.
CREATE TABLE texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    target INTEGER NOT NULL REFERENCES quests ON DELETE CASCADE,
    text TEXT NOT NULL,
    created INTEGER NOT NULL,
    after_handoff INTEGER NOT NULL,
    delivery TEXT NOT NULL DEFAULT 'none',
    hold TEXT NOT NULL DEFAULT 'none',
    held_since INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX texts_by_target ON texts (target);
CREATE INDEX texts_by_delivery ON texts (delivery);

CREATE VIEW messages AS
SELECT id, 0 AS is_text, id AS turn, target, '' AS text, file, created, delivery, hold, held_since
FROM handoffs WHERE NOT pruned
UNION ALL
SELECT id, 1, after_handoff, target, text, '', created, delivery, hold, held_since FROM texts;

-- A JSON array of NAME=value. Never a key.
CREATE TABLE environments (
    id INTEGER PRIMARY KEY REFERENCES quests ON DELETE CASCADE,
    variables TEXT NOT NULL
);
