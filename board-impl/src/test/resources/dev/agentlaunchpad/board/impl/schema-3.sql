CREATE SCHEMA taskboard;
CREATE TABLE taskboard.boards (
    id integer NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE taskboard.boards ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME taskboard.boards_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE taskboard.documents (
    board integer NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    index_keys text NOT NULL COLLATE pg_catalog."C",
    json text NOT NULL
)
WITH (fillfactor='90');
CREATE TABLE taskboard.entries (
    board integer NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    document text NOT NULL COLLATE pg_catalog."C"
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='2000', vacuum_index_cleanup='on');
CREATE TABLE taskboard.migrations (
    version integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);
COMMENT ON TABLE taskboard.migrations IS 'taskboard-state';
INSERT INTO taskboard.boards OVERRIDING SYSTEM VALUE VALUES (1, 'default');
INSERT INTO taskboard.documents VALUES (1, 'event a1', '', '{"seq":1,"at":"2026-03-01T09:00:00.000Z","type":"policy_changed","actor":"planner","text":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'event a2', 'history landed a2', '{"seq":2,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"planner","task_id":"landed","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event a3', 'history wrong a3', '{"seq":3,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"planner","task_id":"wrong","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event a4', 'history dependent a4', '{"seq":4,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"planner","task_id":"dependent","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event a5', 'history waits a5', '{"seq":5,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"planner","task_id":"waits","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event a6', 'history pushed a6', '{"seq":6,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"planner","task_id":"pushed","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event a7', 'history open a7', '{"seq":7,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"planner","task_id":"open","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event a8', 'history stuck a8', '{"seq":8,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"planner","task_id":"stuck","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event a9', 'history held a9', '{"seq":9,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"planner","task_id":"held","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event b10', 'history asked b10', '{"seq":10,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"planner","task_id":"asked","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'task landed', 'finished m1772355603000 landed
creator planner landed', '{"definition":{"id":"landed","title":"Build the syntax tree","closes":"acme/calc#7"},"state":{"status":"submitted","agent_id":"agent-1","submitted_at":"2026-03-01T09:00:01.000Z","commit_hash":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","summary":"Work on landed","receipt":[{"gate":"check","by":"ci","at":"2026-03-01T09:00:02.000Z"},{"gate":"land","by":"ci","at":"2026-03-01T09:00:03.000Z"}],"landed_commit":"bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"},"gates":{"added":["land"],"target":"main"},"origin":{"source":"added","by":"planner","at":"2026-03-01T09:00:00.000Z","after_event":1},"updated_at":"2026-03-01T09:00:03.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'event b11', 'history landed b11', '{"seq":11,"at":"2026-03-01T09:00:01.000Z","type":"claimed","actor":"agent-1","task_id":"landed","status":"claimed"}');
INSERT INTO taskboard.documents VALUES (1, 'task T1', 'halted T1
unfinished T1
creator agent-1 T1', '{"definition":{"id":"T1","title":"Mend the lexer","reward_shares":0,"description":"It drops the last line.","reply_to":"landed"},"state":{"status":"blocked","cause":"filed","reason":"Filed by \"agent-1\" while on \"landed\". Unblock it to accept it."},"origin":{"source":"generated","by":"agent-1","at":"2026-03-01T09:00:01.000Z","after_event":11}}');
INSERT INTO taskboard.documents VALUES (1, 'event b12', 'history T1 b12', '{"seq":12,"at":"2026-03-01T09:00:01.000Z","type":"added","actor":"agent-1","task_id":"T1","status":"blocked"}');
INSERT INTO taskboard.documents VALUES (1, 'task open', 'review open
gate land j2147483651l999999999999 open
unfinished open
creator planner open', '{"definition":{"id":"open","title":"Report errors"},"state":{"status":"in_review","agent_id":"agent-1","submitted_at":"2026-03-01T09:00:13.000Z","commit_hash":"3333333333333333333333333333333333333333","summary":"Work on open","receipt":[{"gate":"check","by":"ci","at":"2026-03-01T09:00:14.000Z"}],"waiting_at":"2026-03-01T09:00:15.000Z","wait":{"gate":"land","reason":"The pull request of open","stage":"open"}},"gates":{"agreed":["check"],"added":["land"],"target":"main","pull_request":"https://forge.example/acme/calc/pull/3","head":"3333333333333333333333333333333333333333"},"origin":{"source":"added","by":"planner","at":"2026-03-01T09:00:00.000Z","after_event":1},"updated_at":"2026-03-01T09:00:13.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'event b13', 'history landed b13', '{"seq":13,"at":"2026-03-01T09:00:01.000Z","type":"filed","actor":"agent-1","task_id":"landed","status":"claimed","text":"T1: Mend the lexer"}');
INSERT INTO taskboard.documents VALUES (1, 'event b14', 'history landed b14', '{"seq":14,"at":"2026-03-01T09:00:01.000Z","type":"ran","actor":"agent-1","task_id":"landed","status":"claimed","text":"Cut short","seconds":61.5,"usage":{"input_tokens":1200,"output_tokens":300,"cost_usd":0.25,"estimated":true},"denials":["npm install","WebFetch(example.com)"]}');
INSERT INTO taskboard.documents VALUES (1, 'counter cost ', '', '{"counter":"cost","count":1,"sum":250000}');
INSERT INTO taskboard.documents VALUES (1, 'counter estimated ', '', '{"counter":"estimated","count":1,"sum":0}');
INSERT INTO taskboard.documents VALUES (1, 'agent planner', '', '{"id":"planner","acted_at":"2026-03-01T09:00:22.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'task asked', 'halted asked
unfinished asked
creator planner asked', '{"definition":{"id":"asked","title":"Divide"},"state":{"status":"blocked","cause":"on_hold","reason":"What does dividing by zero give?"},"origin":{"source":"added","by":"planner","at":"2026-03-01T09:00:00.000Z","after_event":1},"updated_at":"2026-03-01T09:00:23.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'task wrong', 'finished m1772355607000 wrong
creator planner wrong', '{"definition":{"id":"wrong","title":"Cache the tokens"},"state":{"status":"submitted","agent_id":"agent-1","submitted_at":"2026-03-01T09:00:05.000Z","commit_hash":"cccccccccccccccccccccccccccccccccccccccc","summary":"Work on wrong","receipt":[{"gate":"check","by":"ci","at":"2026-03-01T09:00:06.000Z"},{"gate":"land","by":"ci","at":"2026-03-01T09:00:07.000Z"}],"landed_commit":"dddddddddddddddddddddddddddddddddddddddd"},"gates":{"added":["land"],"target":"main"},"origin":{"source":"added","by":"planner","at":"2026-03-01T09:00:00.000Z","after_event":1},"updated_at":"2026-03-01T09:00:07.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'counter runs ', '', '{"counter":"runs","count":5,"sum":69500}');
INSERT INTO taskboard.documents VALUES (1, 'agent agent-1', '', '{"id":"agent-1","acted_at":"2026-03-01T09:00:23.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'meta board', '', '{"format":3,"id":"43a54d85ef11faea","epoch":0,"next_id":4,"gates":["check"]}');
INSERT INTO taskboard.documents VALUES (1, 'task dependent', 'halted dependent
unfinished dependent
needs wrong dependent
creator planner dependent', '{"definition":{"id":"dependent","title":"Measure the cache","depends_on":["wrong"]},"state":{"status":"blocked","cause":"on_hold","reason":"It depends on wrong, which T3 reverts. Redo wrong, or unblock this task to go on without that work."},"origin":{"source":"added","by":"planner","at":"2026-03-01T09:00:00.000Z","after_event":1},"updated_at":"2026-03-01T09:00:08.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'event b15', 'history landed b15', '{"seq":15,"at":"2026-03-01T09:00:01.000Z","type":"renewed","actor":"agent-1","task_id":"landed","status":"claimed"}');
INSERT INTO taskboard.documents VALUES (1, 'event b16', 'history landed b16', '{"seq":16,"at":"2026-03-01T09:00:01.000Z","type":"gates_added","actor":"agent-1","task_id":"landed","status":"claimed","text":"land; target main"}');
INSERT INTO taskboard.documents VALUES (1, 'event b17', 'history landed b17', '{"seq":17,"at":"2026-03-01T09:00:01.000Z","type":"review_requested","actor":"agent-1","task_id":"landed","status":"in_review","text":"Work on landed","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'event b18', 'history landed b18', '{"seq":18,"at":"2026-03-01T09:00:02.000Z","type":"ran","actor":"ci","task_id":"landed","status":"in_review","gate":"check","seconds":2,"check_result":"cancelled"}');
INSERT INTO taskboard.documents VALUES (1, 'event b19', 'history landed b19', '{"seq":19,"at":"2026-03-01T09:00:02.000Z","type":"ran","actor":"ci","task_id":"landed","status":"in_review","text":"1 test failed","gate":"check","seconds":2,"check_result":"failed"}');
INSERT INTO taskboard.documents VALUES (1, 'event b20', 'history landed b20', '{"seq":20,"at":"2026-03-01T09:00:02.000Z","type":"ran","actor":"ci","task_id":"landed","status":"in_review","gate":"check","seconds":2,"check_result":"flaky"}');
INSERT INTO taskboard.documents VALUES (1, 'event b21', 'history landed b21', '{"seq":21,"at":"2026-03-01T09:00:02.000Z","type":"ran","actor":"ci","task_id":"landed","status":"in_review","gate":"check","seconds":2,"check_result":"passed"}');
INSERT INTO taskboard.documents VALUES (1, 'event b22', 'history landed b22', '{"seq":22,"at":"2026-03-01T09:00:02.000Z","type":"approved","actor":"ci","task_id":"landed","status":"in_review","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'event b23', 'history landed b23', '{"seq":23,"at":"2026-03-01T09:00:03.000Z","type":"approved","actor":"ci","task_id":"landed","status":"submitted","gate":"land"}');
INSERT INTO taskboard.documents VALUES (1, 'task T2', 'ready   j2147483651l999999999999 T2
unfinished T2
follows landed T2
creator planner T2', '{"definition":{"id":"T2","title":"Build the syntax tree","redoes":"landed","closes":"acme/calc#7"},"gates":{"added":["land"],"target":"main"},"origin":{"source":"generated","by":"planner","at":"2026-03-01T09:00:04.000Z","after_event":23}}');
INSERT INTO taskboard.documents VALUES (1, 'event b24', 'history T2 b24', '{"seq":24,"at":"2026-03-01T09:00:04.000Z","type":"added","actor":"planner","task_id":"T2","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event b25', 'history landed b25
setback landed b25', '{"seq":25,"at":"2026-03-01T09:00:04.000Z","type":"redone","actor":"planner","task_id":"landed","status":"submitted","text":"As T2: It loses positions"}');
INSERT INTO taskboard.documents VALUES (1, 'event b26', 'history T2 b26
setback T2 b26', '{"seq":26,"at":"2026-03-01T09:00:04.000Z","type":"redone","actor":"planner","task_id":"T2","status":"open","text":"It loses positions","work":{"agent_id":"agent-1","submitted_at":"2026-03-01T09:00:01.000Z","commit_hash":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","summary":"Work on landed","receipt":[{"gate":"check","by":"ci","at":"2026-03-01T09:00:02.000Z"},{"gate":"land","by":"ci","at":"2026-03-01T09:00:03.000Z"}],"landed_commit":"bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"}}');
INSERT INTO taskboard.documents VALUES (1, 'event b27', 'history wrong b27', '{"seq":27,"at":"2026-03-01T09:00:05.000Z","type":"claimed","actor":"agent-1","task_id":"wrong","status":"claimed"}');
INSERT INTO taskboard.documents VALUES (1, 'event b28', 'history wrong b28', '{"seq":28,"at":"2026-03-01T09:00:05.000Z","type":"gates_added","actor":"agent-1","task_id":"wrong","status":"claimed","text":"land; target main"}');
INSERT INTO taskboard.documents VALUES (1, 'event b29', 'history wrong b29', '{"seq":29,"at":"2026-03-01T09:00:05.000Z","type":"review_requested","actor":"agent-1","task_id":"wrong","status":"in_review","text":"Work on wrong","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'agent ci', '', '{"id":"ci","acted_at":"2026-03-01T09:00:21.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'event b30', 'history wrong b30', '{"seq":30,"at":"2026-03-01T09:00:06.000Z","type":"approved","actor":"ci","task_id":"wrong","status":"in_review","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'event b31', 'history wrong b31', '{"seq":31,"at":"2026-03-01T09:00:07.000Z","type":"approved","actor":"ci","task_id":"wrong","status":"submitted","gate":"land"}');
INSERT INTO taskboard.documents VALUES (1, 'counter earned agent-1', '', '{"counter":"earned","subject":"agent-1","count":2,"sum":2}');
INSERT INTO taskboard.documents VALUES (1, 'task T3', 'ready   j2147483649m1000000000000 T3
unfinished T3
follows wrong T3
creator planner T3', '{"definition":{"id":"T3","title":"Revert \"Cache the tokens\"","priority":1,"reward_shares":0,"description":"Undo the work of task wrong, and keep all other work.\nIt landed as commit dddddddddddddddddddddddddddddddddddddddd.\n\nThe cache is stale","reverts":"wrong"},"gates":{"added":["land"],"target":"main"},"origin":{"source":"generated","by":"planner","at":"2026-03-01T09:00:08.000Z","after_event":31}}');
INSERT INTO taskboard.documents VALUES (1, 'event b32', 'history T3 b32', '{"seq":32,"at":"2026-03-01T09:00:08.000Z","type":"added","actor":"planner","task_id":"T3","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event b33', 'history wrong b33', '{"seq":33,"at":"2026-03-01T09:00:08.000Z","type":"reverted","actor":"planner","task_id":"wrong","status":"submitted","text":"By T3: The cache is stale"}');
INSERT INTO taskboard.documents VALUES (1, 'event b34', 'history dependent b34
setback dependent b34', '{"seq":34,"at":"2026-03-01T09:00:08.000Z","type":"blocked","actor":"planner","task_id":"dependent","status":"blocked","text":"It depends on wrong, which T3 reverts. Redo wrong, or unblock this task to go on without that work."}');
INSERT INTO taskboard.documents VALUES (1, 'event b35', 'history waits b35', '{"seq":35,"at":"2026-03-01T09:00:09.000Z","type":"claimed","actor":"agent-1","task_id":"waits","status":"claimed"}');
INSERT INTO taskboard.documents VALUES (1, 'event b36', 'history waits b36', '{"seq":36,"at":"2026-03-01T09:00:09.000Z","type":"gates_added","actor":"agent-1","task_id":"waits","status":"claimed","text":"land; target main"}');
INSERT INTO taskboard.documents VALUES (1, 'event b37', 'history waits b37', '{"seq":37,"at":"2026-03-01T09:00:09.000Z","type":"review_requested","actor":"agent-1","task_id":"waits","status":"in_review","text":"Work on waits","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'task waits', 'review waits
gate check j2147483651l999999999999 waits
unfinished waits
creator planner waits', '{"definition":{"id":"waits","title":"Print the tree"},"state":{"status":"in_review","agent_id":"agent-1","submitted_at":"2026-03-01T09:00:09.000Z","commit_hash":"1111111111111111111111111111111111111111","summary":"Work on waits","waiting_at":"2026-03-01T09:00:10.000Z","wait":{"gate":"check","reason":"No runner has the check"}},"gates":{"agreed":["check"],"added":["land"],"target":"main"},"origin":{"source":"added","by":"planner","at":"2026-03-01T09:00:00.000Z","after_event":1},"updated_at":"2026-03-01T09:00:09.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'event b38', 'history waits b38', '{"seq":38,"at":"2026-03-01T09:00:10.000Z","type":"wait_reported","actor":"ci","task_id":"waits","status":"in_review","text":"No runner has the check","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'event b39', 'history pushed b39', '{"seq":39,"at":"2026-03-01T09:00:10.000Z","type":"claimed","actor":"agent-1","task_id":"pushed","status":"claimed"}');
INSERT INTO taskboard.documents VALUES (1, 'event b40', 'history pushed b40', '{"seq":40,"at":"2026-03-01T09:00:10.000Z","type":"gates_added","actor":"agent-1","task_id":"pushed","status":"claimed","text":"land; target main"}');
INSERT INTO taskboard.documents VALUES (1, 'event b41', 'history pushed b41', '{"seq":41,"at":"2026-03-01T09:00:10.000Z","type":"review_requested","actor":"agent-1","task_id":"pushed","status":"in_review","text":"Work on pushed","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'event b42', 'history pushed b42', '{"seq":42,"at":"2026-03-01T09:00:11.000Z","type":"approved","actor":"ci","task_id":"pushed","status":"in_review","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'task pushed', 'review pushed
gate land j2147483651l999999999999 pushed
unfinished pushed
creator planner pushed', '{"definition":{"id":"pushed","title":"Fold constants"},"state":{"status":"in_review","agent_id":"agent-1","submitted_at":"2026-03-01T09:00:10.000Z","commit_hash":"2222222222222222222222222222222222222222","summary":"Work on pushed","receipt":[{"gate":"check","by":"ci","at":"2026-03-01T09:00:11.000Z"}],"waiting_at":"2026-03-01T09:00:12.000Z","wait":{"gate":"land","reason":"The pull request of pushed","stage":"pushed"}},"gates":{"agreed":["check"],"added":["land"],"target":"main","head":"2222222222222222222222222222222222222222"},"origin":{"source":"added","by":"planner","at":"2026-03-01T09:00:00.000Z","after_event":1},"updated_at":"2026-03-01T09:00:10.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'event b43', 'history pushed b43', '{"seq":43,"at":"2026-03-01T09:00:12.000Z","type":"wait_reported","actor":"ci","task_id":"pushed","status":"in_review","text":"The pull request of pushed","gate":"land"}');
INSERT INTO taskboard.documents VALUES (1, 'event b44', 'history open b44', '{"seq":44,"at":"2026-03-01T09:00:13.000Z","type":"claimed","actor":"agent-1","task_id":"open","status":"claimed"}');
INSERT INTO taskboard.documents VALUES (1, 'event b45', 'history open b45', '{"seq":45,"at":"2026-03-01T09:00:13.000Z","type":"gates_added","actor":"agent-1","task_id":"open","status":"claimed","text":"land; target main"}');
INSERT INTO taskboard.documents VALUES (1, 'event b46', 'history open b46', '{"seq":46,"at":"2026-03-01T09:00:13.000Z","type":"review_requested","actor":"agent-1","task_id":"open","status":"in_review","text":"Work on open","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'event b47', 'history open b47', '{"seq":47,"at":"2026-03-01T09:00:14.000Z","type":"approved","actor":"ci","task_id":"open","status":"in_review","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'event b48', 'history open b48', '{"seq":48,"at":"2026-03-01T09:00:15.000Z","type":"wait_reported","actor":"ci","task_id":"open","status":"in_review","text":"The pull request of open","gate":"land"}');
INSERT INTO taskboard.documents VALUES (1, 'event b49', 'history stuck b49', '{"seq":49,"at":"2026-03-01T09:00:16.000Z","type":"claimed","actor":"agent-1","task_id":"stuck","status":"claimed"}');
INSERT INTO taskboard.documents VALUES (1, 'event b50', 'history stuck b50', '{"seq":50,"at":"2026-03-01T09:00:16.000Z","type":"gates_added","actor":"agent-1","task_id":"stuck","status":"claimed","text":"land; target main"}');
INSERT INTO taskboard.documents VALUES (1, 'event b51', 'history stuck b51', '{"seq":51,"at":"2026-03-01T09:00:16.000Z","type":"review_requested","actor":"agent-1","task_id":"stuck","status":"in_review","text":"Work on stuck","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'event b52', 'history stuck b52', '{"seq":52,"at":"2026-03-01T09:00:17.000Z","type":"approved","actor":"ci","task_id":"stuck","status":"in_review","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'task stuck', 'review stuck
gate land j2147483651l999999999999 stuck
unfinished stuck
creator planner stuck', '{"definition":{"id":"stuck","title":"Parse comments"},"state":{"status":"in_review","agent_id":"agent-1","submitted_at":"2026-03-01T09:00:16.000Z","commit_hash":"4444444444444444444444444444444444444444","summary":"Work on stuck","receipt":[{"gate":"check","by":"ci","at":"2026-03-01T09:00:17.000Z"}],"waiting_at":"2026-03-01T09:00:18.000Z","wait":{"gate":"land","reason":"The pull request of stuck","stage":"needs_person"}},"gates":{"agreed":["check"],"added":["land"],"target":"main","pull_request":"https://forge.example/acme/calc/pull/4","head":"4444444444444444444444444444444444444444"},"origin":{"source":"added","by":"planner","at":"2026-03-01T09:00:00.000Z","after_event":1},"updated_at":"2026-03-01T09:00:16.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'event b53', 'history stuck b53', '{"seq":53,"at":"2026-03-01T09:00:18.000Z","type":"wait_reported","actor":"ci","task_id":"stuck","status":"in_review","text":"The pull request of stuck","gate":"land"}');
INSERT INTO taskboard.documents VALUES (1, 'event b54', 'history held b54', '{"seq":54,"at":"2026-03-01T09:00:19.000Z","type":"claimed","actor":"agent-1","task_id":"held","status":"claimed"}');
INSERT INTO taskboard.documents VALUES (1, 'event b55', 'history held b55', '{"seq":55,"at":"2026-03-01T09:00:19.000Z","type":"gates_added","actor":"agent-1","task_id":"held","status":"claimed","text":"land; target main"}');
INSERT INTO taskboard.documents VALUES (1, 'event b56', 'history held b56', '{"seq":56,"at":"2026-03-01T09:00:19.000Z","type":"review_requested","actor":"agent-1","task_id":"held","status":"in_review","text":"Work on held","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'event b57', 'history held b57', '{"seq":57,"at":"2026-03-01T09:00:20.000Z","type":"approved","actor":"ci","task_id":"held","status":"in_review","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'event b58', 'history held b58', '{"seq":58,"at":"2026-03-01T09:00:21.000Z","type":"wait_reported","actor":"ci","task_id":"held","status":"in_review","text":"The pull request of held","gate":"land"}');
INSERT INTO taskboard.documents VALUES (1, 'task held', 'halted held
unfinished held
creator planner held', '{"definition":{"id":"held","title":"Parse strings"},"state":{"status":"blocked","cause":"at_gate","reason":"Not before the release","wait":{"gate":"land","reason":"The pull request of held","stage":"open"}},"gates":{"added":["land"],"target":"main","pull_request":"https://forge.example/acme/calc/pull/5","head":"5555555555555555555555555555555555555555"},"origin":{"source":"added","by":"planner","at":"2026-03-01T09:00:00.000Z","after_event":1},"updated_at":"2026-03-01T09:00:22.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'event b59', 'history held b59
setback held b59', '{"seq":59,"at":"2026-03-01T09:00:22.000Z","type":"blocked","actor":"planner","task_id":"held","status":"blocked","text":"Not before the release","gate":"land","work":{"agent_id":"agent-1","submitted_at":"2026-03-01T09:00:19.000Z","commit_hash":"5555555555555555555555555555555555555555","summary":"Work on held","receipt":[{"gate":"check","by":"ci","at":"2026-03-01T09:00:20.000Z"}]}}');
INSERT INTO taskboard.documents VALUES (1, 'event b60', 'history asked b60', '{"seq":60,"at":"2026-03-01T09:00:23.000Z","type":"claimed","actor":"agent-1","task_id":"asked","status":"claimed"}');
INSERT INTO taskboard.documents VALUES (1, 'event b61', 'history asked b61
setback asked b61', '{"seq":61,"at":"2026-03-01T09:00:23.000Z","type":"blocked","actor":"agent-1","task_id":"asked","status":"blocked","text":"What does dividing by zero give?"}');
INSERT INTO taskboard.documents VALUES (1, 'side host:notes key', '', '{"table":"host:notes","name":"key","value":"value"}');
INSERT INTO taskboard.entries VALUES (1, 'creator planner landed', 'task landed');
INSERT INTO taskboard.entries VALUES (1, 'history landed a2', 'event a2');
INSERT INTO taskboard.entries VALUES (1, 'creator planner wrong', 'task wrong');
INSERT INTO taskboard.entries VALUES (1, 'history wrong a3', 'event a3');
INSERT INTO taskboard.entries VALUES (1, 'unfinished dependent', 'task dependent');
INSERT INTO taskboard.entries VALUES (1, 'needs wrong dependent', 'task dependent');
INSERT INTO taskboard.entries VALUES (1, 'creator planner dependent', 'task dependent');
INSERT INTO taskboard.entries VALUES (1, 'history dependent a4', 'event a4');
INSERT INTO taskboard.entries VALUES (1, 'unfinished waits', 'task waits');
INSERT INTO taskboard.entries VALUES (1, 'creator planner waits', 'task waits');
INSERT INTO taskboard.entries VALUES (1, 'history waits a5', 'event a5');
INSERT INTO taskboard.entries VALUES (1, 'unfinished pushed', 'task pushed');
INSERT INTO taskboard.entries VALUES (1, 'creator planner pushed', 'task pushed');
INSERT INTO taskboard.entries VALUES (1, 'history pushed a6', 'event a6');
INSERT INTO taskboard.entries VALUES (1, 'unfinished open', 'task open');
INSERT INTO taskboard.entries VALUES (1, 'creator planner open', 'task open');
INSERT INTO taskboard.entries VALUES (1, 'history open a7', 'event a7');
INSERT INTO taskboard.entries VALUES (1, 'unfinished stuck', 'task stuck');
INSERT INTO taskboard.entries VALUES (1, 'creator planner stuck', 'task stuck');
INSERT INTO taskboard.entries VALUES (1, 'history stuck a8', 'event a8');
INSERT INTO taskboard.entries VALUES (1, 'unfinished held', 'task held');
INSERT INTO taskboard.entries VALUES (1, 'creator planner held', 'task held');
INSERT INTO taskboard.entries VALUES (1, 'history held a9', 'event a9');
INSERT INTO taskboard.entries VALUES (1, 'unfinished asked', 'task asked');
INSERT INTO taskboard.entries VALUES (1, 'creator planner asked', 'task asked');
INSERT INTO taskboard.entries VALUES (1, 'history asked b10', 'event b10');
INSERT INTO taskboard.entries VALUES (1, 'history landed b11', 'event b11');
INSERT INTO taskboard.entries VALUES (1, 'halted T1', 'task T1');
INSERT INTO taskboard.entries VALUES (1, 'unfinished T1', 'task T1');
INSERT INTO taskboard.entries VALUES (1, 'creator agent-1 T1', 'task T1');
INSERT INTO taskboard.entries VALUES (1, 'history T1 b12', 'event b12');
INSERT INTO taskboard.entries VALUES (1, 'history landed b13', 'event b13');
INSERT INTO taskboard.entries VALUES (1, 'history landed b14', 'event b14');
INSERT INTO taskboard.entries VALUES (1, 'history landed b15', 'event b15');
INSERT INTO taskboard.entries VALUES (1, 'history landed b16', 'event b16');
INSERT INTO taskboard.entries VALUES (1, 'history landed b17', 'event b17');
INSERT INTO taskboard.entries VALUES (1, 'history landed b18', 'event b18');
INSERT INTO taskboard.entries VALUES (1, 'history landed b19', 'event b19');
INSERT INTO taskboard.entries VALUES (1, 'history landed b20', 'event b20');
INSERT INTO taskboard.entries VALUES (1, 'history landed b21', 'event b21');
INSERT INTO taskboard.entries VALUES (1, 'history landed b22', 'event b22');
INSERT INTO taskboard.entries VALUES (1, 'finished m1772355603000 landed', 'task landed');
INSERT INTO taskboard.entries VALUES (1, 'history landed b23', 'event b23');
INSERT INTO taskboard.entries VALUES (1, 'ready   j2147483651l999999999999 T2', 'task T2');
INSERT INTO taskboard.entries VALUES (1, 'unfinished T2', 'task T2');
INSERT INTO taskboard.entries VALUES (1, 'follows landed T2', 'task T2');
INSERT INTO taskboard.entries VALUES (1, 'creator planner T2', 'task T2');
INSERT INTO taskboard.entries VALUES (1, 'history T2 b24', 'event b24');
INSERT INTO taskboard.entries VALUES (1, 'history landed b25', 'event b25');
INSERT INTO taskboard.entries VALUES (1, 'setback landed b25', 'event b25');
INSERT INTO taskboard.entries VALUES (1, 'history T2 b26', 'event b26');
INSERT INTO taskboard.entries VALUES (1, 'setback T2 b26', 'event b26');
INSERT INTO taskboard.entries VALUES (1, 'history wrong b27', 'event b27');
INSERT INTO taskboard.entries VALUES (1, 'history wrong b28', 'event b28');
INSERT INTO taskboard.entries VALUES (1, 'history wrong b29', 'event b29');
INSERT INTO taskboard.entries VALUES (1, 'history wrong b30', 'event b30');
INSERT INTO taskboard.entries VALUES (1, 'finished m1772355607000 wrong', 'task wrong');
INSERT INTO taskboard.entries VALUES (1, 'history wrong b31', 'event b31');
INSERT INTO taskboard.entries VALUES (1, 'ready   j2147483649m1000000000000 T3', 'task T3');
INSERT INTO taskboard.entries VALUES (1, 'unfinished T3', 'task T3');
INSERT INTO taskboard.entries VALUES (1, 'follows wrong T3', 'task T3');
INSERT INTO taskboard.entries VALUES (1, 'creator planner T3', 'task T3');
INSERT INTO taskboard.entries VALUES (1, 'history T3 b32', 'event b32');
INSERT INTO taskboard.entries VALUES (1, 'history wrong b33', 'event b33');
INSERT INTO taskboard.entries VALUES (1, 'halted dependent', 'task dependent');
INSERT INTO taskboard.entries VALUES (1, 'history dependent b34', 'event b34');
INSERT INTO taskboard.entries VALUES (1, 'setback dependent b34', 'event b34');
INSERT INTO taskboard.entries VALUES (1, 'history waits b35', 'event b35');
INSERT INTO taskboard.entries VALUES (1, 'history waits b36', 'event b36');
INSERT INTO taskboard.entries VALUES (1, 'review waits', 'task waits');
INSERT INTO taskboard.entries VALUES (1, 'gate check j2147483651l999999999999 waits', 'task waits');
INSERT INTO taskboard.entries VALUES (1, 'history waits b37', 'event b37');
INSERT INTO taskboard.entries VALUES (1, 'history waits b38', 'event b38');
INSERT INTO taskboard.entries VALUES (1, 'history pushed b39', 'event b39');
INSERT INTO taskboard.entries VALUES (1, 'history pushed b40', 'event b40');
INSERT INTO taskboard.entries VALUES (1, 'review pushed', 'task pushed');
INSERT INTO taskboard.entries VALUES (1, 'history pushed b41', 'event b41');
INSERT INTO taskboard.entries VALUES (1, 'gate land j2147483651l999999999999 pushed', 'task pushed');
INSERT INTO taskboard.entries VALUES (1, 'history pushed b42', 'event b42');
INSERT INTO taskboard.entries VALUES (1, 'history pushed b43', 'event b43');
INSERT INTO taskboard.entries VALUES (1, 'history open b44', 'event b44');
INSERT INTO taskboard.entries VALUES (1, 'history open b45', 'event b45');
INSERT INTO taskboard.entries VALUES (1, 'review open', 'task open');
INSERT INTO taskboard.entries VALUES (1, 'history open b46', 'event b46');
INSERT INTO taskboard.entries VALUES (1, 'gate land j2147483651l999999999999 open', 'task open');
INSERT INTO taskboard.entries VALUES (1, 'history open b47', 'event b47');
INSERT INTO taskboard.entries VALUES (1, 'history open b48', 'event b48');
INSERT INTO taskboard.entries VALUES (1, 'history stuck b49', 'event b49');
INSERT INTO taskboard.entries VALUES (1, 'history stuck b50', 'event b50');
INSERT INTO taskboard.entries VALUES (1, 'review stuck', 'task stuck');
INSERT INTO taskboard.entries VALUES (1, 'history stuck b51', 'event b51');
INSERT INTO taskboard.entries VALUES (1, 'gate land j2147483651l999999999999 stuck', 'task stuck');
INSERT INTO taskboard.entries VALUES (1, 'history stuck b52', 'event b52');
INSERT INTO taskboard.entries VALUES (1, 'history stuck b53', 'event b53');
INSERT INTO taskboard.entries VALUES (1, 'history held b54', 'event b54');
INSERT INTO taskboard.entries VALUES (1, 'history held b55', 'event b55');
INSERT INTO taskboard.entries VALUES (1, 'history held b56', 'event b56');
INSERT INTO taskboard.entries VALUES (1, 'history held b57', 'event b57');
INSERT INTO taskboard.entries VALUES (1, 'history held b58', 'event b58');
INSERT INTO taskboard.entries VALUES (1, 'halted held', 'task held');
INSERT INTO taskboard.entries VALUES (1, 'history held b59', 'event b59');
INSERT INTO taskboard.entries VALUES (1, 'setback held b59', 'event b59');
INSERT INTO taskboard.entries VALUES (1, 'history asked b60', 'event b60');
INSERT INTO taskboard.entries VALUES (1, 'halted asked', 'task asked');
INSERT INTO taskboard.entries VALUES (1, 'history asked b61', 'event b61');
INSERT INTO taskboard.entries VALUES (1, 'setback asked b61', 'event b61');
INSERT INTO taskboard.migrations VALUES (1, '2027-01-02 18:12:39.997521+00');
INSERT INTO taskboard.migrations VALUES (2, '2027-01-02 18:12:39.997521+00');
INSERT INTO taskboard.migrations VALUES (3, '2027-01-02 18:12:39.997521+00');
SELECT pg_catalog.setval('taskboard.boards_id_seq', 1, true);
ALTER TABLE ONLY taskboard.boards
    ADD CONSTRAINT boards_name_key UNIQUE (name);
ALTER TABLE ONLY taskboard.boards
    ADD CONSTRAINT boards_pkey PRIMARY KEY (id);
ALTER TABLE ONLY taskboard.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (board, key);
ALTER TABLE ONLY taskboard.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (board, key);
ALTER TABLE ONLY taskboard.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);
