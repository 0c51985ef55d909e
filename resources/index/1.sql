-- The recall index. store/recallindex.h says what the columns hold.
CREATE TABLE conversations (
    id INTEGER PRIMARY KEY,
    transcript TEXT NOT NULL,
    stamp TEXT NOT NULL,
    state TEXT NOT NULL,
    problem TEXT NOT NULL,
    agent TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    title TEXT NOT NULL,
    directory TEXT NOT NULL,
    repository TEXT NOT NULL,
    earlier_parts TEXT NOT NULL
);
CREATE TABLE texts (
    id INTEGER PRIMARY KEY,
    part INTEGER NOT NULL,
    line INTEGER NOT NULL,
    time INTEGER NOT NULL,
    key INTEGER NOT NULL,
    text TEXT NOT NULL
);
-- By the ids of texts, what gramsOf() gives for each.
CREATE VIRTUAL TABLE words USING fts5 (
    grams, content = '', columnsize = 0, detail = none, tokenize = ascii
);
-- Few large segments are the least work to write.
INSERT INTO words (words, rank) VALUES ('hashsize', 16000000), ('automerge', 8);
CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = 1;
