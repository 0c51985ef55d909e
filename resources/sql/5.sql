-- Additive: programs of format 3 go on using the file, so user_version stays as it is.
CREATE TABLE project_settings (
    id INTEGER PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
    setup TEXT NOT NULL,
    setup_seconds INTEGER NOT NULL,
    run TEXT NOT NULL,
    branch_pattern TEXT NOT NULL,
    type TEXT NOT NULL,
    base TEXT NOT NULL,
    agent TEXT NOT NULL,
    account TEXT NOT NULL,
    model TEXT NOT NULL,
    effort TEXT NOT NULL
);

ALTER TABLE quests ADD COLUMN wanted_branch TEXT NOT NULL DEFAULT '';

-- A worktree whose set-up command has yet to succeed.
CREATE TABLE setups (
    id INTEGER PRIMARY KEY REFERENCES quests ON DELETE CASCADE,
    state TEXT NOT NULL,
    started INTEGER NOT NULL,
    problem TEXT NOT NULL,
    output TEXT NOT NULL
);

CREATE TABLE glances (
    id INTEGER PRIMARY KEY REFERENCES quests ON DELETE CASCADE,
    attention TEXT NOT NULL,
    reason TEXT NOT NULL,
    since INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    read INTEGER NOT NULL,
    dismissed INTEGER NOT NULL,
    said TEXT NOT NULL,
    said_at INTEGER NOT NULL,
    call TEXT NOT NULL,
    notice TEXT NOT NULL,
    noticed INTEGER NOT NULL,
    files INTEGER NOT NULL,
    added INTEGER NOT NULL,
    removed INTEGER NOT NULL
);

CREATE TABLE pull_requests (
    id INTEGER PRIMARY KEY REFERENCES quests ON DELETE CASCADE,
    number INTEGER NOT NULL,
    url TEXT NOT NULL,
    state TEXT NOT NULL,
    checks TEXT NOT NULL,
    head TEXT NOT NULL,
    asked INTEGER NOT NULL
);

-- Review comments that are yet to be sent.
CREATE TABLE comments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    quest INTEGER NOT NULL REFERENCES quests ON DELETE CASCADE,
    place TEXT NOT NULL,
    line INTEGER NOT NULL,
    on_removed INTEGER NOT NULL,
    code TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX comments_by_quest ON comments (quest);
