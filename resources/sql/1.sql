-- Times are milliseconds since 1970. An id of 0 means "none"; ids are never used twice.
CREATE TABLE workspaces (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE
);

CREATE TABLE projects (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    workspace INTEGER NOT NULL REFERENCES workspaces,
    name TEXT NOT NULL,
    path TEXT NOT NULL UNIQUE,
    last_session INTEGER NOT NULL
);

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    agent TEXT NOT NULL,
    name TEXT NOT NULL COLLATE NOCASE,
    folder TEXT NOT NULL,
    UNIQUE (agent, name)
);

CREATE TABLE supervisors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    context_percent INTEGER NOT NULL,
    fallback_agent TEXT NOT NULL,
    fallback_account TEXT NOT NULL,
    most_active INTEGER NOT NULL,
    hourly_cap INTEGER NOT NULL,
    has_vacancy INTEGER NOT NULL
);

CREATE TABLE quests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    project INTEGER NOT NULL REFERENCES projects,
    title TEXT NOT NULL,
    state TEXT NOT NULL,
    type TEXT NOT NULL,
    agent TEXT NOT NULL,
    account TEXT NOT NULL,
    model TEXT NOT NULL,
    effort TEXT NOT NULL,
    supervisor INTEGER NOT NULL,
    base TEXT NOT NULL,
    base_commit TEXT NOT NULL,
    pull_request INTEGER NOT NULL,
    branch TEXT NOT NULL,
    directory TEXT NOT NULL,
    owns_worktree INTEGER NOT NULL,
    budget INTEGER NOT NULL,
    budget_mark INTEGER NOT NULL,
    session INTEGER NOT NULL,
    activity TEXT NOT NULL,
    context_percent INTEGER NOT NULL,
    spent INTEGER NOT NULL,
    created INTEGER NOT NULL,
    updated INTEGER NOT NULL
);
CREATE INDEX quests_by_project ON quests (project);

CREATE TABLE briefs (
    id INTEGER PRIMARY KEY REFERENCES quests ON DELETE CASCADE,
    description TEXT NOT NULL,
    issues TEXT NOT NULL,
    context_projects TEXT NOT NULL,
    attachments TEXT NOT NULL,
    journals TEXT NOT NULL
);

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    quest INTEGER NOT NULL REFERENCES quests ON DELETE CASCADE,
    project INTEGER NOT NULL,
    number INTEGER NOT NULL,
    agent TEXT NOT NULL,
    account TEXT NOT NULL,
    config_folder TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    transcript TEXT NOT NULL,
    title TEXT NOT NULL,
    started INTEGER NOT NULL,
    last_work INTEGER NOT NULL,
    closed INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    spent INTEGER NOT NULL,
    context_window INTEGER NOT NULL,
    failure TEXT NOT NULL,
    imported_size INTEGER NOT NULL,
    swept_size INTEGER NOT NULL,
    noting_process INTEGER NOT NULL
);
CREATE INDEX sessions_by_quest ON sessions (quest);
CREATE INDEX sessions_by_project ON sessions (project, number);

CREATE TABLE meters (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    position INTEGER NOT NULL,
    context INTEGER NOT NULL,
    context_window INTEGER NOT NULL,
    spent INTEGER NOT NULL,
    last_reply INTEGER NOT NULL,
    last_reply_spent INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    last_prompt INTEGER NOT NULL,
    interrupted INTEGER NOT NULL,
    api_error TEXT NOT NULL
);

CREATE TABLE handoffs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    project INTEGER NOT NULL,
    source INTEGER NOT NULL,
    source_title TEXT NOT NULL,
    session INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    spent INTEGER NOT NULL,
    target INTEGER NOT NULL,
    title TEXT NOT NULL,
    file TEXT NOT NULL,
    writer TEXT NOT NULL,
    label TEXT NOT NULL,
    created INTEGER NOT NULL,
    pruned INTEGER NOT NULL,
    delivery TEXT NOT NULL,
    hold TEXT NOT NULL,
    completes_source INTEGER NOT NULL,
    carry TEXT NOT NULL
);
CREATE INDEX handoffs_by_source ON handoffs (source);
CREATE INDEX handoffs_by_target ON handoffs (target);
CREATE INDEX handoffs_by_project ON handoffs (project, created);
CREATE INDEX handoffs_by_delivery ON handoffs (delivery);
CREATE INDEX handoffs_by_file ON handoffs (file);
CREATE INDEX handoffs_completing ON handoffs (completes_source) WHERE completes_source;
CREATE UNIQUE INDEX one_note_a_session ON handoffs (session) WHERE kind = 'note';

CREATE TABLE cycles (
    id INTEGER PRIMARY KEY REFERENCES quests ON DELETE CASCADE,
    message TEXT NOT NULL,
    agent TEXT NOT NULL,
    account TEXT NOT NULL,
    model TEXT NOT NULL,
    note_only INTEGER NOT NULL,
    offline INTEGER NOT NULL,
    automatic INTEGER NOT NULL,
    handoff INTEGER NOT NULL,
    process INTEGER NOT NULL
);

CREATE TABLE quest_log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    quest INTEGER NOT NULL REFERENCES quests ON DELETE CASCADE,
    time INTEGER NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX quest_log_by_quest ON quest_log (quest);

CREATE TABLE retired (
    id INTEGER PRIMARY KEY,
    project INTEGER NOT NULL,
    text TEXT NOT NULL
);

-- How often work that nobody asked for has used a seat, by local date.
CREATE TABLE seat_turns (
    day TEXT PRIMARY KEY,
    taken INTEGER NOT NULL
);

CREATE TABLE journals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    project INTEGER NOT NULL,
    title TEXT NOT NULL,
    summary TEXT NOT NULL,
    tags TEXT NOT NULL,
    file TEXT NOT NULL,
    modified INTEGER NOT NULL
);

-- The rowid is a handoff's id, or a journal entry's id plus 2^40.
CREATE VIRTUAL TABLE search USING fts5 (title, body, tokenize = 'trigram');

CREATE VIRTUAL TABLE search_terms USING fts5vocab (search, 'row');
