-- Version 1 of boards.db. Times are in ticks, and dates in seconds since 1970.

CREATE TABLE players (
	id       INTEGER PRIMARY KEY AUTOINCREMENT,
	key      BLOB NOT NULL, -- the installation's fingerprint
	profile  BLOB NOT NULL,
	name     TEXT NOT NULL,
	name_key TEXT NOT NULL UNIQUE,
	-- The player's row of the ranking, which follows from the runs.
	points   INTEGER NOT NULL DEFAULT 0,
	records  INTEGER NOT NULL DEFAULT 0,
	levels   INTEGER NOT NULL DEFAULT 0,
	UNIQUE (key, profile)
) STRICT;
CREATE INDEX ranking ON players (points DESC, id) WHERE levels > 0;

CREATE TABLE boards (
	id      INTEGER PRIMARY KEY,
	level   TEXT NOT NULL,
	version BLOB NOT NULL,
	name    TEXT NOT NULL,
	author  TEXT NOT NULL,
	riders  INTEGER NOT NULL DEFAULT 0,
	record  INTEGER, -- a run
	UNIQUE (level, version)
) STRICT;
CREATE INDEX newest_records ON boards (record) WHERE record IS NOT NULL;

-- Every run that has been a player's best, so that removing one brings back the one before.
CREATE TABLE runs (
	id     INTEGER PRIMARY KEY AUTOINCREMENT,
	board  INTEGER NOT NULL,
	player INTEGER NOT NULL,
	ticks  INTEGER NOT NULL,
	date   INTEGER NOT NULL,
	live   INTEGER NOT NULL,
	state  TEXT NOT NULL CHECK (state IN ('best', 'beaten', 'removed')),
	digest BLOB NOT NULL -- of its controls
) STRICT;
CREATE INDEX entries ON runs (board, ticks, id) WHERE state = 'best';
CREATE INDEX runs_of_player ON runs (player, board);
CREATE INDEX runs_by_digest ON runs (board, digest);

CREATE TABLE texts (run INTEGER PRIMARY KEY, text BLOB NOT NULL) STRICT;

-- How many entries a board has in each whole second, so that finding a place need not count them all.
CREATE TABLE tallies (
	board   INTEGER NOT NULL,
	second  INTEGER NOT NULL,
	entries INTEGER NOT NULL,
	PRIMARY KEY (board, second)
) STRICT, WITHOUT ROWID;

-- Levels from players, waiting or accepted.
CREATE TABLE offers (
	id       INTEGER PRIMARY KEY AUTOINCREMENT,
	accepted INTEGER NOT NULL DEFAULT 0,
	player   INTEGER NOT NULL,
	level    TEXT NOT NULL,
	version  BLOB NOT NULL,
	name     TEXT NOT NULL,
	author   TEXT NOT NULL,
	ticks    INTEGER NOT NULL,
	run      BLOB NOT NULL,
	file     BLOB NOT NULL,
	UNIQUE (level, accepted)
) STRICT;

-- An admin's choice of the level of the week: one row at most.
CREATE TABLE week (one INTEGER PRIMARY KEY CHECK (one = 1), level TEXT NOT NULL, until INTEGER NOT NULL) STRICT;

PRAGMA user_version = 1;
