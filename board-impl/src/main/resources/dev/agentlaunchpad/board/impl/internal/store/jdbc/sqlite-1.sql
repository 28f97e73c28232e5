-- With rowids, the tree of keys holds no JSON and stays shallow on a large board.
CREATE TABLE documents (
  key TEXT NOT NULL PRIMARY KEY,
  -- One a line, so that a change finds the entries that it has to remove.
  index_keys TEXT NOT NULL,
  json TEXT NOT NULL
) STRICT;

CREATE TABLE entries (
  key TEXT NOT NULL PRIMARY KEY,
  document TEXT NOT NULL
) STRICT, WITHOUT ROWID;
