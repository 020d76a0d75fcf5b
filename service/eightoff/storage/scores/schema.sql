CREATE TABLE IF NOT EXISTS records (
    folder TEXT NOT NULL,
    name TEXT NOT NULL,
    value BLOB NOT NULL,
    PRIMARY KEY (folder, name)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS events (
    position INTEGER PRIMARY KEY,
    event BLOB NOT NULL
);

CREATE TABLE IF NOT EXISTS entries (
    board TEXT NOT NULL,
    value INTEGER NOT NULL,
    tag TEXT NOT NULL,
    PRIMARY KEY (board, value, tag)
) WITHOUT ROWID;

-- COUNT(*) visits every entry that it counts. So entries are also tallied by the first one, two,
-- three and four bytes of their value, and any rank is a sum of at most 4 x 256 tallies.
CREATE TABLE IF NOT EXISTS tallies (
    board TEXT NOT NULL,
    shift INTEGER NOT NULL,
    prefix INTEGER NOT NULL,
    entries INTEGER NOT NULL,
    PRIMARY KEY (board, shift, prefix)
) WITHOUT ROWID;

CREATE VIEW IF NOT EXISTS shifts (shift) AS VALUES (0), (8), (16), (24);

CREATE TRIGGER IF NOT EXISTS tally AFTER INSERT ON entries BEGIN
    INSERT INTO tallies SELECT new.board, shift, new.value >> shift, 1 FROM shifts WHERE true
    ON CONFLICT (board, shift, prefix) DO UPDATE SET entries = entries + 1;
END;

CREATE TRIGGER IF NOT EXISTS untally AFTER DELETE ON entries BEGIN
    INSERT INTO tallies SELECT old.board, shift, old.value >> shift, 0 FROM shifts WHERE true
    ON CONFLICT (board, shift, prefix) DO UPDATE SET entries = entries - 1;
END;
