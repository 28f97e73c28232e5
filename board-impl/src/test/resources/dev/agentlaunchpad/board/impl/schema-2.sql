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
INSERT INTO taskboard.documents VALUES (1, 'event a2', 'history epic a2', '{"seq":2,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"planner","task_id":"epic","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event a3', 'history landed a3', '{"seq":3,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"planner","task_id":"landed","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event a4', 'history decided a4', '{"seq":4,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"planner","task_id":"decided","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event a5', 'history split a5', '{"seq":5,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"planner","task_id":"split","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event a6', 'history waiting a6', '{"seq":6,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"planner","task_id":"waiting","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event a7', 'history revoked a7', '{"seq":7,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"planner","task_id":"revoked","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event a8', 'history covered a8', '{"seq":8,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"planner","task_id":"covered","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event a9', 'history at-gate a9', '{"seq":9,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"planner","task_id":"at-gate","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'agent planner', '', '{"id":"planner","acted_at":"2026-03-01T09:00:02.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'event b10', 'history landed b10', '{"seq":10,"at":"2026-03-01T09:00:00.000Z","type":"claimed","actor":"agent-1","task_id":"landed","status":"claimed"}');
INSERT INTO taskboard.documents VALUES (1, 'task landed', 'finished m1772355602000 landed
child epic landed
creator planner landed', '{"definition":{"id":"landed","title":"Build the syntax tree","review":true,"parent":"epic"},"state":{"status":"submitted","agent_id":"agent-1","submitted_at":"2026-03-01T09:00:02.000Z","commit_hash":"bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb","summary":"Round b","approved_by":"reviewer","receipt":[{"gate":"check","by":"ci","at":"2026-03-01T09:00:02.000Z","note":"Green"},{"gate":"review","by":"reviewer","at":"2026-03-01T09:00:02.000Z","note":"Reads well"},{"gate":"land","by":"ci","at":"2026-03-01T09:00:02.000Z"}],"landed_commit":"cccccccccccccccccccccccccccccccccccccccc"},"setbacks":1,"gates":{"added":["land"],"target":"main"},"origin":{"source":"added","by":"planner","at":"2026-03-01T09:00:00.000Z","after_event":1},"updated_at":"2026-03-01T09:00:02.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'event b11', 'history landed b11', '{"seq":11,"at":"2026-03-01T09:00:00.000Z","type":"gates_added","actor":"agent-1","task_id":"landed","status":"claimed","text":"land; target main"}');
INSERT INTO taskboard.documents VALUES (1, 'task T1', 'halted T1
unfinished T1
creator agent-1 T1', '{"definition":{"id":"T1","title":"Mend the lexer","reward_shares":0,"description":"It drops the last line.","reply_to":"landed"},"state":{"status":"blocked","reason":"Filed by \"agent-1\" while on \"landed\". Unblock it to accept it."},"origin":{"source":"generated","by":"agent-1","at":"2026-03-01T09:00:00.000Z","after_event":11}}');
INSERT INTO taskboard.documents VALUES (1, 'event b12', 'history T1 b12', '{"seq":12,"at":"2026-03-01T09:00:00.000Z","type":"added","actor":"agent-1","task_id":"T1","status":"blocked"}');
INSERT INTO taskboard.documents VALUES (1, 'meta board', '', '{"format":2,"id":"f3bf2d5b94f2a47e","epoch":0,"next_id":5,"gates":["check"]}');
INSERT INTO taskboard.documents VALUES (1, 'event b13', 'history landed b13', '{"seq":13,"at":"2026-03-01T09:00:00.000Z","type":"filed","actor":"agent-1","task_id":"landed","status":"claimed","text":"T1: Mend the lexer"}');
INSERT INTO taskboard.documents VALUES (1, 'event b14', 'history landed b14', '{"seq":14,"at":"2026-03-01T09:00:00.000Z","type":"ran","actor":"agent-1","task_id":"landed","status":"claimed","text":"Last words","seconds":61.5,"usage":{"input_tokens":1200,"cached_tokens":200,"output_tokens":340,"cost_usd":0.25,"model":"stand-in","session":"s1"}}');
INSERT INTO taskboard.documents VALUES (1, 'counter cost ', '', '{"counter":"cost","count":1,"sum":250000}');
INSERT INTO taskboard.documents VALUES (1, 'counter runs ', '', '{"counter":"runs","count":1,"sum":61500}');
INSERT INTO taskboard.documents VALUES (1, 'task decided', 'finished m1772355602000 decided
creator planner decided', '{"definition":{"id":"decided","title":"Decide on a grammar","no_code":true},"state":{"status":"submitted","agent_id":"agent-1","submitted_at":"2026-03-01T09:00:02.000Z","summary":"LL(1)"},"origin":{"source":"added","by":"planner","at":"2026-03-01T09:00:00.000Z","after_event":1},"updated_at":"2026-03-01T09:00:02.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'event b15', 'history landed b15', '{"seq":15,"at":"2026-03-01T09:00:01.000Z","type":"review_requested","actor":"agent-1","task_id":"landed","status":"in_review","text":"Round a","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'task waiting', 'waiting   j2147483651l999999999999 waiting
unfinished waiting
needs split waiting
child epic waiting
creator planner waiting', '{"definition":{"id":"waiting","title":"Work that is waiting","depends_on":["split"],"parent":"epic"},"waits_for":"split","origin":{"source":"added","by":"planner","at":"2026-03-01T09:00:00.000Z","after_event":1},"updated_at":"2026-03-01T09:00:02.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'task split', 'waiting   j2147483651l999999999999 split
unfinished split
child epic split
creator planner split', '{"definition":{"id":"split","title":"Work that is split","parent":"epic"},"children":{"cancelled":0,"submitted":0,"total":2},"origin":{"source":"added","by":"planner","at":"2026-03-01T09:00:00.000Z","after_event":1},"updated_at":"2026-03-01T09:00:02.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'task revoked', 'ready   j2147483651l999999999999 revoked
unfinished revoked
child epic revoked
creator planner revoked', '{"definition":{"id":"revoked","title":"Work that is revoked","parent":"epic"},"origin":{"source":"added","by":"planner","at":"2026-03-01T09:00:00.000Z","after_event":1},"updated_at":"2026-03-01T09:00:02.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'task covered', 'review covered
gate review j2147483651l999999999999 covered
unfinished covered
child epic covered
creator planner covered', '{"definition":{"id":"covered","title":"Work that is covered","parent":"epic"},"state":{"status":"in_review","agent_id":"agent-1","submitted_at":"2026-03-01T09:00:02.000Z","summary":"Done before","already_done":true},"gates":{"agreed":["check","review"]},"origin":{"source":"added","by":"planner","at":"2026-03-01T09:00:00.000Z","after_event":1},"updated_at":"2026-03-01T09:00:02.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'agent agent-1', '', '{"id":"agent-1","acted_at":"2026-03-01T09:00:03.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'event b16', 'history landed b16
setback landed b16', '{"seq":16,"at":"2026-03-01T09:00:01.000Z","type":"rejected","actor":"ci","task_id":"landed","status":"open","text":"Red tests","gate":"check","work":{"agent_id":"agent-1","submitted_at":"2026-03-01T09:00:01.000Z","commit_hash":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","summary":"Round a"}}');
INSERT INTO taskboard.documents VALUES (1, 'event b17', 'history landed b17', '{"seq":17,"at":"2026-03-01T09:00:01.000Z","type":"claimed","actor":"agent-1","task_id":"landed","status":"claimed"}');
INSERT INTO taskboard.documents VALUES (1, 'event b18', 'history landed b18', '{"seq":18,"at":"2026-03-01T09:00:02.000Z","type":"review_requested","actor":"agent-1","task_id":"landed","status":"in_review","text":"Round b","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'event b19', 'history landed b19', '{"seq":19,"at":"2026-03-01T09:00:02.000Z","type":"approved","actor":"ci","task_id":"landed","status":"in_review","text":"Green","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'agent reviewer', '', '{"id":"reviewer","acted_at":"2026-03-01T09:00:02.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'event b20', 'history landed b20', '{"seq":20,"at":"2026-03-01T09:00:02.000Z","type":"approved","actor":"reviewer","task_id":"landed","status":"in_review","text":"Reads well","gate":"review"}');
INSERT INTO taskboard.documents VALUES (1, 'event b21', 'history landed b21', '{"seq":21,"at":"2026-03-01T09:00:02.000Z","type":"claimed","actor":"ci","task_id":"landed","status":"in_review","gate":"land"}');
INSERT INTO taskboard.documents VALUES (1, 'event b22', 'history landed b22', '{"seq":22,"at":"2026-03-01T09:00:02.000Z","type":"approved","actor":"ci","task_id":"landed","status":"submitted","gate":"land"}');
INSERT INTO taskboard.documents VALUES (1, 'task epic', 'waiting   j2147483651l999999999999 epic
unfinished epic
creator planner epic', '{"definition":{"id":"epic","title":"Front end ✓"},"children":{"cancelled":0,"submitted":1,"total":6},"origin":{"source":"added","by":"planner","at":"2026-03-01T09:00:00.000Z","after_event":1}}');
INSERT INTO taskboard.documents VALUES (1, 'event b23', 'history decided b23', '{"seq":23,"at":"2026-03-01T09:00:02.000Z","type":"claimed","actor":"agent-1","task_id":"decided","status":"claimed"}');
INSERT INTO taskboard.documents VALUES (1, 'event b24', 'history decided b24', '{"seq":24,"at":"2026-03-01T09:00:02.000Z","type":"submitted","actor":"agent-1","task_id":"decided","status":"submitted","text":"LL(1)"}');
INSERT INTO taskboard.documents VALUES (1, 'counter earned agent-1', '', '{"counter":"earned","subject":"agent-1","count":2,"sum":2}');
INSERT INTO taskboard.documents VALUES (1, 'task T2', 'ready   j2147483651l999999999999 T2
unfinished T2
creator planner T2', '{"definition":{"id":"T2","title":"Decide on a grammar","no_code":true},"origin":{"source":"generated","by":"planner","at":"2026-03-01T09:00:02.000Z","after_event":24}}');
INSERT INTO taskboard.documents VALUES (1, 'event b25', 'history T2 b25', '{"seq":25,"at":"2026-03-01T09:00:02.000Z","type":"added","actor":"planner","task_id":"T2","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event b26', 'history decided b26
setback decided b26', '{"seq":26,"at":"2026-03-01T09:00:02.000Z","type":"redone","actor":"planner","task_id":"decided","status":"submitted","text":"As T2: Too narrow"}');
INSERT INTO taskboard.documents VALUES (1, 'event b27', 'history T2 b27
setback T2 b27', '{"seq":27,"at":"2026-03-01T09:00:02.000Z","type":"redone","actor":"planner","task_id":"T2","status":"open","text":"Too narrow","work":{"agent_id":"agent-1","submitted_at":"2026-03-01T09:00:02.000Z","summary":"LL(1)"}}');
INSERT INTO taskboard.documents VALUES (1, 'event b28', 'history split b28', '{"seq":28,"at":"2026-03-01T09:00:02.000Z","type":"claimed","actor":"agent-1","task_id":"split","status":"claimed"}');
INSERT INTO taskboard.documents VALUES (1, 'task T3', 'ready   j2147483651m1000000000000 T3
unfinished T3
child split T3
creator agent-1 T3', '{"definition":{"id":"T3","title":"First half","reward_shares":0,"parent":"split"},"origin":{"source":"generated","by":"agent-1","at":"2026-03-01T09:00:02.000Z","after_event":28}}');
INSERT INTO taskboard.documents VALUES (1, 'event b29', 'history T3 b29', '{"seq":29,"at":"2026-03-01T09:00:02.000Z","type":"added","actor":"agent-1","task_id":"T3","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'task T4', 'waiting   j2147483651m1000000000000 T4
unfinished T4
needs T3 T4
child split T4
creator agent-1 T4', '{"definition":{"id":"T4","title":"Second half","reward_shares":0,"depends_on":["T3"],"parent":"split"},"waits_for":"T3","origin":{"source":"generated","by":"agent-1","at":"2026-03-01T09:00:02.000Z","after_event":28}}');
INSERT INTO taskboard.documents VALUES (1, 'event b30', 'history T4 b30', '{"seq":30,"at":"2026-03-01T09:00:02.000Z","type":"added","actor":"agent-1","task_id":"T4","status":"open"}');
INSERT INTO taskboard.documents VALUES (1, 'event b31', 'history split b31', '{"seq":31,"at":"2026-03-01T09:00:02.000Z","type":"split","actor":"agent-1","task_id":"split","status":"open","text":"T3, T4"}');
INSERT INTO taskboard.documents VALUES (1, 'event b32', 'history waiting b32', '{"seq":32,"at":"2026-03-01T09:00:02.000Z","type":"claimed","actor":"agent-1","task_id":"waiting","status":"claimed"}');
INSERT INTO taskboard.documents VALUES (1, 'event b33', 'history waiting b33
setback waiting b33', '{"seq":33,"at":"2026-03-01T09:00:02.000Z","type":"released","actor":"agent-1","task_id":"waiting","status":"open","text":"Needs the halves"}');
INSERT INTO taskboard.documents VALUES (1, 'event b34', 'history waiting b34', '{"seq":34,"at":"2026-03-01T09:00:02.000Z","type":"updated","actor":"agent-1","task_id":"waiting","status":"open","text":"depends_on"}');
INSERT INTO taskboard.documents VALUES (1, 'event b35', 'history revoked b35', '{"seq":35,"at":"2026-03-01T09:00:02.000Z","type":"claimed","actor":"agent-1","task_id":"revoked","status":"claimed"}');
INSERT INTO taskboard.documents VALUES (1, 'event b36', 'history revoked b36
setback revoked b36', '{"seq":36,"at":"2026-03-01T09:00:02.000Z","type":"revoked","actor":"planner","task_id":"revoked","status":"open","text":"Hung"}');
INSERT INTO taskboard.documents VALUES (1, 'event b37', 'history covered b37', '{"seq":37,"at":"2026-03-01T09:00:02.000Z","type":"claimed","actor":"agent-1","task_id":"covered","status":"claimed"}');
INSERT INTO taskboard.documents VALUES (1, 'event b38', 'history covered b38', '{"seq":38,"at":"2026-03-01T09:00:02.000Z","type":"review_requested","actor":"agent-1","task_id":"covered","status":"in_review","text":"Done before","gate":"review"}');
INSERT INTO taskboard.documents VALUES (1, 'event b39', 'history at-gate b39', '{"seq":39,"at":"2026-03-01T09:00:02.000Z","type":"claimed","actor":"agent-1","task_id":"at-gate","status":"claimed"}');
INSERT INTO taskboard.documents VALUES (1, 'event b40', 'history at-gate b40', '{"seq":40,"at":"2026-03-01T09:00:03.000Z","type":"review_requested","actor":"agent-1","task_id":"at-gate","status":"in_review","text":"Round d","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'agent ci', '', '{"id":"ci","acted_at":"2026-03-01T09:00:03.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'task at-gate', 'review at-gate
gate check j2147483651l999999999999 at-gate
unfinished at-gate
lease m1772357403000 at-gate
holder ci at-gate
child epic at-gate
creator planner at-gate', '{"definition":{"id":"at-gate","title":"Work that is at-gate","parent":"epic"},"state":{"status":"in_review","agent_id":"agent-1","submitted_at":"2026-03-01T09:00:03.000Z","commit_hash":"dddddddddddddddddddddddddddddddddddddddd","summary":"Round d","holder":"ci","claimed_at":"2026-03-01T09:00:03.000Z","expires_at":"2026-03-01T09:30:03.000Z","gate":"check"},"gates":{"agreed":["check"]},"origin":{"source":"added","by":"planner","at":"2026-03-01T09:00:00.000Z","after_event":1},"updated_at":"2026-03-01T09:00:03.000Z"}');
INSERT INTO taskboard.documents VALUES (1, 'event b41', 'history at-gate b41', '{"seq":41,"at":"2026-03-01T09:00:03.000Z","type":"claimed","actor":"ci","task_id":"at-gate","status":"in_review","gate":"check"}');
INSERT INTO taskboard.documents VALUES (1, 'side host:notes key', '', '{"table":"host:notes","name":"key","value":"value"}');
INSERT INTO taskboard.entries VALUES (1, 'waiting   j2147483651l999999999999 epic', 'task epic');
INSERT INTO taskboard.entries VALUES (1, 'unfinished epic', 'task epic');
INSERT INTO taskboard.entries VALUES (1, 'creator planner epic', 'task epic');
INSERT INTO taskboard.entries VALUES (1, 'history epic a2', 'event a2');
INSERT INTO taskboard.entries VALUES (1, 'child epic landed', 'task landed');
INSERT INTO taskboard.entries VALUES (1, 'creator planner landed', 'task landed');
INSERT INTO taskboard.entries VALUES (1, 'history landed a3', 'event a3');
INSERT INTO taskboard.entries VALUES (1, 'creator planner decided', 'task decided');
INSERT INTO taskboard.entries VALUES (1, 'history decided a4', 'event a4');
INSERT INTO taskboard.entries VALUES (1, 'unfinished split', 'task split');
INSERT INTO taskboard.entries VALUES (1, 'child epic split', 'task split');
INSERT INTO taskboard.entries VALUES (1, 'creator planner split', 'task split');
INSERT INTO taskboard.entries VALUES (1, 'history split a5', 'event a5');
INSERT INTO taskboard.entries VALUES (1, 'unfinished waiting', 'task waiting');
INSERT INTO taskboard.entries VALUES (1, 'child epic waiting', 'task waiting');
INSERT INTO taskboard.entries VALUES (1, 'creator planner waiting', 'task waiting');
INSERT INTO taskboard.entries VALUES (1, 'history waiting a6', 'event a6');
INSERT INTO taskboard.entries VALUES (1, 'unfinished revoked', 'task revoked');
INSERT INTO taskboard.entries VALUES (1, 'child epic revoked', 'task revoked');
INSERT INTO taskboard.entries VALUES (1, 'creator planner revoked', 'task revoked');
INSERT INTO taskboard.entries VALUES (1, 'history revoked a7', 'event a7');
INSERT INTO taskboard.entries VALUES (1, 'unfinished covered', 'task covered');
INSERT INTO taskboard.entries VALUES (1, 'child epic covered', 'task covered');
INSERT INTO taskboard.entries VALUES (1, 'creator planner covered', 'task covered');
INSERT INTO taskboard.entries VALUES (1, 'history covered a8', 'event a8');
INSERT INTO taskboard.entries VALUES (1, 'unfinished at-gate', 'task at-gate');
INSERT INTO taskboard.entries VALUES (1, 'child epic at-gate', 'task at-gate');
INSERT INTO taskboard.entries VALUES (1, 'creator planner at-gate', 'task at-gate');
INSERT INTO taskboard.entries VALUES (1, 'history at-gate a9', 'event a9');
INSERT INTO taskboard.entries VALUES (1, 'history landed b10', 'event b10');
INSERT INTO taskboard.entries VALUES (1, 'history landed b11', 'event b11');
INSERT INTO taskboard.entries VALUES (1, 'halted T1', 'task T1');
INSERT INTO taskboard.entries VALUES (1, 'unfinished T1', 'task T1');
INSERT INTO taskboard.entries VALUES (1, 'creator agent-1 T1', 'task T1');
INSERT INTO taskboard.entries VALUES (1, 'history T1 b12', 'event b12');
INSERT INTO taskboard.entries VALUES (1, 'history landed b13', 'event b13');
INSERT INTO taskboard.entries VALUES (1, 'history landed b14', 'event b14');
INSERT INTO taskboard.entries VALUES (1, 'history landed b15', 'event b15');
INSERT INTO taskboard.entries VALUES (1, 'history landed b16', 'event b16');
INSERT INTO taskboard.entries VALUES (1, 'setback landed b16', 'event b16');
INSERT INTO taskboard.entries VALUES (1, 'history landed b17', 'event b17');
INSERT INTO taskboard.entries VALUES (1, 'history landed b18', 'event b18');
INSERT INTO taskboard.entries VALUES (1, 'history landed b19', 'event b19');
INSERT INTO taskboard.entries VALUES (1, 'history landed b20', 'event b20');
INSERT INTO taskboard.entries VALUES (1, 'history landed b21', 'event b21');
INSERT INTO taskboard.entries VALUES (1, 'finished m1772355602000 landed', 'task landed');
INSERT INTO taskboard.entries VALUES (1, 'history landed b22', 'event b22');
INSERT INTO taskboard.entries VALUES (1, 'history decided b23', 'event b23');
INSERT INTO taskboard.entries VALUES (1, 'finished m1772355602000 decided', 'task decided');
INSERT INTO taskboard.entries VALUES (1, 'history decided b24', 'event b24');
INSERT INTO taskboard.entries VALUES (1, 'ready   j2147483651l999999999999 T2', 'task T2');
INSERT INTO taskboard.entries VALUES (1, 'unfinished T2', 'task T2');
INSERT INTO taskboard.entries VALUES (1, 'creator planner T2', 'task T2');
INSERT INTO taskboard.entries VALUES (1, 'history T2 b25', 'event b25');
INSERT INTO taskboard.entries VALUES (1, 'history decided b26', 'event b26');
INSERT INTO taskboard.entries VALUES (1, 'setback decided b26', 'event b26');
INSERT INTO taskboard.entries VALUES (1, 'history T2 b27', 'event b27');
INSERT INTO taskboard.entries VALUES (1, 'setback T2 b27', 'event b27');
INSERT INTO taskboard.entries VALUES (1, 'history split b28', 'event b28');
INSERT INTO taskboard.entries VALUES (1, 'ready   j2147483651m1000000000000 T3', 'task T3');
INSERT INTO taskboard.entries VALUES (1, 'unfinished T3', 'task T3');
INSERT INTO taskboard.entries VALUES (1, 'child split T3', 'task T3');
INSERT INTO taskboard.entries VALUES (1, 'creator agent-1 T3', 'task T3');
INSERT INTO taskboard.entries VALUES (1, 'history T3 b29', 'event b29');
INSERT INTO taskboard.entries VALUES (1, 'waiting   j2147483651m1000000000000 T4', 'task T4');
INSERT INTO taskboard.entries VALUES (1, 'unfinished T4', 'task T4');
INSERT INTO taskboard.entries VALUES (1, 'needs T3 T4', 'task T4');
INSERT INTO taskboard.entries VALUES (1, 'child split T4', 'task T4');
INSERT INTO taskboard.entries VALUES (1, 'creator agent-1 T4', 'task T4');
INSERT INTO taskboard.entries VALUES (1, 'history T4 b30', 'event b30');
INSERT INTO taskboard.entries VALUES (1, 'waiting   j2147483651l999999999999 split', 'task split');
INSERT INTO taskboard.entries VALUES (1, 'history split b31', 'event b31');
INSERT INTO taskboard.entries VALUES (1, 'history waiting b32', 'event b32');
INSERT INTO taskboard.entries VALUES (1, 'waiting   j2147483651l999999999999 waiting', 'task waiting');
INSERT INTO taskboard.entries VALUES (1, 'needs split waiting', 'task waiting');
INSERT INTO taskboard.entries VALUES (1, 'history waiting b33', 'event b33');
INSERT INTO taskboard.entries VALUES (1, 'setback waiting b33', 'event b33');
INSERT INTO taskboard.entries VALUES (1, 'history waiting b34', 'event b34');
INSERT INTO taskboard.entries VALUES (1, 'history revoked b35', 'event b35');
INSERT INTO taskboard.entries VALUES (1, 'ready   j2147483651l999999999999 revoked', 'task revoked');
INSERT INTO taskboard.entries VALUES (1, 'history revoked b36', 'event b36');
INSERT INTO taskboard.entries VALUES (1, 'setback revoked b36', 'event b36');
INSERT INTO taskboard.entries VALUES (1, 'history covered b37', 'event b37');
INSERT INTO taskboard.entries VALUES (1, 'review covered', 'task covered');
INSERT INTO taskboard.entries VALUES (1, 'gate review j2147483651l999999999999 covered', 'task covered');
INSERT INTO taskboard.entries VALUES (1, 'history covered b38', 'event b38');
INSERT INTO taskboard.entries VALUES (1, 'history at-gate b39', 'event b39');
INSERT INTO taskboard.entries VALUES (1, 'review at-gate', 'task at-gate');
INSERT INTO taskboard.entries VALUES (1, 'gate check j2147483651l999999999999 at-gate', 'task at-gate');
INSERT INTO taskboard.entries VALUES (1, 'history at-gate b40', 'event b40');
INSERT INTO taskboard.entries VALUES (1, 'lease m1772357403000 at-gate', 'task at-gate');
INSERT INTO taskboard.entries VALUES (1, 'holder ci at-gate', 'task at-gate');
INSERT INTO taskboard.entries VALUES (1, 'history at-gate b41', 'event b41');
INSERT INTO taskboard.migrations VALUES (1, '2026-12-26 19:57:16.623591+00');
INSERT INTO taskboard.migrations VALUES (2, '2026-12-26 19:57:16.623591+00');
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
