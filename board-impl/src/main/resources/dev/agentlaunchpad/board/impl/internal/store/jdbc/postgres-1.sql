CREATE TABLE taskboard.migrations (
  version integer PRIMARY KEY,
  applied_at timestamptz NOT NULL DEFAULT now()
);

COMMENT ON TABLE taskboard.migrations IS 'taskboard-state';

CREATE TABLE taskboard.boards (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name text COLLATE "C" NOT NULL UNIQUE
);

-- "C" compares bytes, whatever the database's collation. The JSON is text, as jsonb refuses \u0000.
CREATE TABLE taskboard.documents (
  board integer NOT NULL,
  key text COLLATE "C" NOT NULL,
  -- One a line, so that a change finds the entries that it has to remove.
  index_keys text COLLATE "C" NOT NULL,
  json text NOT NULL,
  PRIMARY KEY (board, key)
) WITH (fillfactor = 90);

-- Claims delete from the head of the ready order, and every search steps over those dead rows until
-- a vacuum. By default that would wait for a fifth of the table, so cost would grow with the board.
CREATE TABLE taskboard.entries (
  board integer NOT NULL,
  key text COLLATE "C" NOT NULL,
  document text COLLATE "C" NOT NULL,
  PRIMARY KEY (board, key)
) WITH (
  autovacuum_vacuum_scale_factor = 0,
  autovacuum_vacuum_threshold = 2000,
  vacuum_index_cleanup = on
);
