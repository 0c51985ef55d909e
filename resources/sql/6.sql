-- Additive: programs of format 3 go on using the file, so user_version stays as it is.
CREATE TABLE hosts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    destination TEXT NOT NULL,
    program TEXT NOT NULL
);

-- A handoff whose other end is on another machine.
CREATE TABLE crossings (
    id INTEGER PRIMARY KEY REFERENCES handoffs ON DELETE CASCADE,
    token TEXT NOT NULL,
    outgoing INTEGER NOT NULL,
    machine TEXT NOT NULL,
    number INTEGER NOT NULL,
    title TEXT NOT NULL,
    leg TEXT NOT NULL,
    stage TEXT NOT NULL,
    held_for TEXT NOT NULL,
    problem TEXT NOT NULL,
    UNIQUE (token, outgoing)
);

-- One that this machine is taking from its source to its target.
CREATE TABLE dispatches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    token TEXT NOT NULL,
    source INTEGER NOT NULL,
    host INTEGER NOT NULL,
    target INTEGER NOT NULL,
    parcel TEXT NOT NULL,
    departure TEXT NOT NULL,
    handoff INTEGER NOT NULL,
    leg TEXT NOT NULL,
    offered INTEGER NOT NULL,
    told INTEGER NOT NULL
);
