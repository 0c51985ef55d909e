ALTER TABLE quests ADD COLUMN folded_title TEXT;
UPDATE quests SET folded_title = lower(title);
CREATE INDEX quests_by_folded_title ON quests (folded_title);
