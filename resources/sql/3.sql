-- Paths within the home become relative to it, which earlier programs cannot read.
-- The home may have moved already, so where it was is told from the paths that it gave out.
-- rtrim(path, replace(path, '/', '')) is the path up to its last slash.
CREATE TEMP TABLE roots AS
WITH deeper (path, name) AS (
    SELECT rtrim(file, replace(file, '/', '')), 'handoffs/' FROM handoffs WHERE kind = 'note'
    UNION SELECT rtrim(file, replace(file, '/', '')), 'journal/' FROM journals
    UNION SELECT rtrim(value, replace(value, '/', '')), 'attachments/' FROM briefs, json_each(attachments)),
folders (path, name) AS (
    SELECT rtrim(rtrim(path, '/'), replace(path, '/', '')), name FROM deeper
    UNION SELECT rtrim(file, replace(file, '/', '')), 'handoffs/' FROM handoffs WHERE kind NOT IN ('note', 'written')
    UNION SELECT transcript, 'sample/session.jsonl' FROM sessions WHERE agent_id = ''
    UNION SELECT substr(directory, 1, instr(directory || '/', '/worktrees/' || id || '/')) || 'worktrees/', 'worktrees/' FROM quests WHERE type != 'checkout'
    UNION SELECT file, 'sidequest.db' FROM pragma_database_list)
SELECT DISTINCT substr(path, 1, length(path) - length(name)) AS root FROM folders WHERE path GLOB '/*/' || name;

CREATE TEMP TABLE places AS
SELECT roots.root || value || '/' AS place, length(roots.root) + 1 AS cut
FROM roots, json_each('["handoffs", "journal", "attachments", "sample", "worktrees", "accounts"]');

UPDATE handoffs SET file = substr(file, cut) FROM places WHERE instr(file, place) = 1;
UPDATE journals SET file = substr(file, cut) FROM places WHERE instr(file, place) = 1;
UPDATE accounts SET folder = substr(folder, cut) FROM places WHERE instr(folder, place) = 1;
UPDATE quests SET directory = substr(directory, cut) FROM places WHERE instr(directory || '/', place) = 1;
UPDATE sessions SET transcript = substr(transcript, cut) FROM places WHERE instr(transcript, place) = 1;
UPDATE sessions SET config_folder = substr(config_folder, cut) FROM places WHERE instr(config_folder, place) = 1;
UPDATE OR IGNORE projects SET path = substr(path, cut) FROM places WHERE instr(path || '/', place) = 1;
UPDATE OR IGNORE meters SET path = substr(path, cut) FROM places WHERE instr(path, place) = 1;

UPDATE briefs SET
    attachments = (SELECT json_group_array(coalesce((SELECT substr(value, cut) FROM places WHERE instr(value, place) = 1), value)) FROM json_each(attachments)),
    journals = (SELECT json_group_array(coalesce((SELECT substr(value, cut) FROM places WHERE instr(value, place) = 1), value)) FROM json_each(journals)),
    context_projects = (SELECT json_group_array(coalesce((SELECT substr(value, cut) FROM places WHERE instr(value || '/', place) = 1), value)) FROM json_each(context_projects)),
    description = (
        WITH RECURSIVE steps (done, text) AS (
            SELECT 0, description
            UNION ALL SELECT done + 1, replace(text, 'Read the handoff first: ' || root || 'handoffs/', 'Read the handoff first: handoffs/')
            FROM steps, roots WHERE roots.rowid = done + 1)
        SELECT text FROM steps ORDER BY done DESC LIMIT 1);

DROP TABLE places;
DROP TABLE roots;
