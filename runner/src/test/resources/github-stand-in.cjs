// A stand-in for GitHub, reached as an HTTP proxy. Usage: node github-stand-in.cjs BARE-REPOSITORY
// It executes each query against GitHub's published schema, which NODE_PATH leads to, so neither
// side can invent a field. It prints its port, then answers each line of stdin, a JSON call of one
// of `controls`, with a line. It forwards nothing.
const { execFileSync, spawnSync } = require('node:child_process');
const { readFileSync } = require('node:fs');
const { createServer } = require('node:http');
const { join } = require('node:path');
const { createInterface } = require('node:readline');
const { buildClientSchema, defaultFieldResolver, getNamedType, graphqlSync } = require('graphql');

const schemaFile = join(process.env.NODE_PATH, '@octokit/graphql-schema/schema.json');
const published = JSON.parse(readFileSync(schemaFile));
const schema = buildClientSchema(published.data ?? published, { assumeValid: true });
const bare = process.argv[2];
const SITE = 'http://github.localhost/team/project';

const settings = {
  viewerPermission: 'ADMIN', isArchived: false, isMergeQueueEnabled: false,
  squashMergeAllowed: true, rebaseMergeAllowed: true, mergeCommitAllowed: true,
  required: [], rules: [], needsApproval: false, strict: false, isLazy: false, pageSize: 100,
};
const pulls = [];
const checks = {};
const nodes = new Map();
const faults = [];
const usage = { queries: 0, points: 0, strays: [] };
const merges = new Map();
const firstAsked = {};
let branches;
let connections;

const git = (...words) => execFileSync('git', ['-C', bare, '-c', 'user.name=GitHub', '-c',
  'user.email=github@example.com', ...words], { encoding: 'utf8' }).trim();

function readBranches() {
  const lines = git('for-each-ref', '--format=%(refname:strip=2) %(objectname)', 'refs/heads');
  branches = Object.fromEntries(lines.split('\n').map((line) => line.split(' ')));
  for (const pull of pulls.filter((it) => it.state === 'OPEN')) {
    pull.headRefOid = branches[pull.headRefName] ?? pull.headRefOid;
  }
}

function node(__typename, fields, id = `${__typename}_${nodes.size}`) {
  return nodes.set(id, Object.assign(fields, { __typename, id })).get(id);
}

function refuse(type, message) {
  throw Object.assign(new Error(message), { type });
}

// The tree of the merge, or null if it conflicts.
function mergedTree({ baseRefName, headRefOid }) {
  const pair = [branches[baseRefName], headRefOid];
  if (!merges.has(`${pair}`)) {
    const merge = spawnSync('git', ['-C', bare, 'merge-tree', '--write-tree', ...pair]);
    merges.set(`${pair}`, merge.status === 0 ? `${merge.stdout}`.trim() : null);
  }
  return merges.get(`${pair}`);
}

const verdicts = (pull, writersOnly) =>
  [...new Map(pull.reviews.map((review) => [review.author.login, review])).values()]
    .filter((review) => review.authorCanPushToRepository || !writersOnly);

function reviewDecision(pull) {
  const states = verdicts(pull, true).map((review) => review.state);
  if (states.includes('CHANGES_REQUESTED')) return 'CHANGES_REQUESTED';
  if (!settings.needsApproval) return null;
  return states.includes('APPROVED') ? 'APPROVED' : 'REVIEW_REQUIRED';
}

function mergeStateStatus(pull) {
  const base = branches[pull.baseRefName];
  // GitHub starts to work this out when it is first asked after a push.
  const isNew = (firstAsked[base + pull.headRefOid] ??= usage.queries) === usage.queries;
  if ((settings.isLazy && isNew) || pull.state !== 'OPEN') return 'UNKNOWN';
  if (!mergedTree(pull)) return 'DIRTY';
  if (settings.strict && git('merge-base', base, pull.headRefOid) !== base) return 'BEHIND';
  const passed = (name) => (checks[pull.headRefOid] ?? [])
    .some((it) => (it.context ?? it.name) === name && (it.state ?? it.conclusion) === 'SUCCESS');
  const isApproved = !settings.needsApproval || reviewDecision(pull) === 'APPROVED';
  return settings.required.every(passed) && isApproved ? 'CLEAN' : 'BLOCKED';
}

function createPull(input) {
  const number = pulls.length + 1;
  const pull = node('PullRequest', {
    number, url: `${SITE}/pull/${number}`, state: 'OPEN', isDraft: false, isCrossRepository: false,
    headRefOid: branches[input.headRefName], reviews: [], repository, ...input,
    isMergeQueueEnabled: () => settings.isMergeQueueEnabled,
    baseRef: () => node('Ref', {
      refUpdateRule: { requiredStatusCheckContexts: settings.required }, rules: settings.rules,
    }, 'base'),
    mergeable: () => ({ UNKNOWN: 'UNKNOWN', DIRTY: 'CONFLICTING' })[mergeStateStatus(pull)] ?? 'MERGEABLE',
    mergeStateStatus: () => mergeStateStatus(pull),
    reviewDecision: () => reviewDecision(pull),
    latestOpinionatedReviews: ({ writersOnly }) => verdicts(pull, writersOnly),
    statusCheckRollup: () => checks[pull.headRefOid] && node('StatusCheckRollup', {
      commit: { oid: pull.headRefOid }, contexts: checks[pull.headRefOid],
    }, pull.headRefOid),
  });
  pulls.push(pull);
  return pull;
}

// Like GitHub, this lets an administrator pass over the branch's rules.
function merge(pull, { expectedHeadOid, mergeMethod = 'MERGE', commitHeadline, commitBody }) {
  if (expectedHeadOid && expectedHeadOid !== pull.headRefOid) {
    refuse('UNPROCESSABLE', 'Head branch was modified. Review and try the merge again.');
  }
  const setting = { SQUASH: 'squashMerge', REBASE: 'rebaseMerge', MERGE: 'mergeCommit' }[mergeMethod];
  if (pull.state !== 'OPEN' || !mergedTree(pull) || !settings[`${setting}Allowed`]) {
    refuse('UNPROCESSABLE', 'Pull Request is not mergeable');
  }
  const base = branches[pull.baseRefName];
  const parents = mergeMethod === 'MERGE' ? ['-p', base, '-p', pull.headRefOid] : ['-p', base];
  const message = mergeMethod === 'REBASE' ? git('log', '-1', '--format=%B', pull.headRefOid)
    : `${commitHeadline ?? pull.title}\n\n${commitBody ?? ''}`;
  const oid = git('commit-tree', mergedTree(pull), ...parents, '-m', message);
  git('update-ref', `refs/heads/${pull.baseRefName}`, oid, base);
  return Object.assign(pull, { state: 'MERGED', mergeCommit: { oid }, mergeMethod });
}

const matching = ({ headRefName, baseRefName }) =>
  pulls.filter((it) => it.headRefName === headRefName && it.baseRefName === baseRefName);

const repository = node('Repository', {
  ...Object.fromEntries(Object.keys(settings).map((key) => [key, () => settings[key]])),
  nameWithOwner: 'team/project',
  pullRequests: matching,
  pullRequest: ({ number }) => pulls[number - 1]
    ?? refuse('NOT_FOUND', `Could not resolve to a PullRequest with the number of ${number}.`),
});

const onPull = (change) => ({ input: { pullRequestId, ...input } }) =>
  ({ pullRequest: change(nodes.get(pullRequestId), input) });

const rootValue = {
  viewer: { login: 'runner' },
  node: ({ id }) => nodes.get(id),
  repository: ({ owner, name }) => (`${owner}/${name}` === repository.nameWithOwner ? repository
    : refuse('NOT_FOUND', `Could not resolve to a Repository with the name '${owner}/${name}'.`)),
  createPullRequest({ input }) {
    if (input.repositoryId !== repository.id || !branches[input.headRefName]) {
      refuse('UNPROCESSABLE', 'Head ref must be a branch');
    }
    if (matching(input).some((it) => it.state === 'OPEN' && !it.isCrossRepository)) {
      refuse('UNPROCESSABLE', `A pull request already exists for team:${input.headRefName}.`);
    }
    return { pullRequest: createPull(input) };
  },
  updatePullRequest: onPull(Object.assign),
  closePullRequest: onPull((pull) => (pull.state === 'MERGED'
    ? refuse('UNPROCESSABLE', 'Could not close the pull request.')
    : Object.assign(pull, { state: 'CLOSED' }))),
  mergePullRequest: onPull(merge),
};

// Pages every list that the schema calls a connection, within GitHub's bounds.
function fieldResolver(source, args, context, info) {
  const value = defaultFieldResolver(source, args, context, info);
  if (!getNamedType(info.returnType).name.endsWith('Connection')) return value;
  if (!(args.first >= 1 && args.first <= 100)) refuse('EXCESSIVE_PAGINATION', 'first is 1 to 100');
  connections++;
  const start = Number(args.after ?? 0);
  const end = start + Math.min(args.first, settings.pageSize);
  const pageInfo = { hasNextPage: end < value.length, endCursor: `${end}` };
  return { nodes: value.slice(start, end), pageInfo };
}

function execute({ query: source, variables: variableValues }) {
  readBranches();
  connections = 0;
  const { data, errors } = graphqlSync({ schema, source, variableValues, rootValue, fieldResolver });
  usage.queries++;
  usage.points += Math.max(1, Math.round(connections / 100));
  return {
    data,
    errors: errors?.map(({ message, path, originalError }) => (originalError?.type
      ? { type: originalError.type, path, message } : { message, extensions: { code: 'invalid' } })),
  };
}

function serveGraphql(request, body, response) {
  const send = (status, json, headers) => response
    .writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(json));
  if (request.headers.authorization !== 'token dummy') return send(401, { message: 'Bad credentials' });
  const call = JSON.parse(body);
  const fault = call.query.includes(faults[0]?.on ?? '') && faults.shift();
  if (fault?.status) return send(fault.status, fault.body, fault.headers);
  const reply = execute(call);
  return fault ? response.destroy() : send(200, reply);
}

function serveGit(request, body, response) {
  const { pathname, search } = new URL(request.url);
  const env = {
    ...process.env, GIT_PROJECT_ROOT: bare, GIT_HTTP_EXPORT_ALL: '1', REMOTE_USER: 'runner',
    PATH_INFO: pathname.split('.git')[1], QUERY_STRING: search.slice(1),
    REQUEST_METHOD: request.method, CONTENT_TYPE: request.headers['content-type'],
    HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
  };
  const output = spawnSync('git', ['http-backend'], { env, input: body }).stdout;
  const end = output.indexOf('\r\n\r\n');
  const headers = `${output.subarray(0, end)}`.split('\r\n').flatMap((line) => line.split(': '));
  response.writeHead(200, headers).end(output.subarray(end + 4));
}

// What people, a CI and bad luck do.
const controls = {
  set: (changes) => Object.assign(settings, changes),
  usage: () => usage,
  // The next query that holds the words `on` gets this reply. With no status its reply is lost.
  fault: (fault) => faults.push(fault),
  open: (input) => createPull({ baseRefName: 'main', title: 'By hand', ...input }).number,
  change: ({ number, ...changes }) => Object.assign(pulls[number - 1], changes).number,
  pulls: () => pulls.map(({ number, state, title, body, headRefName, headRefOid, mergeMethod }) =>
    ({ number, state, title, body, headRefName, headRefOid, mergeMethod })),
  status({ commit, ...status }) {
    const others = (checks[commit] ?? []).filter((it) => it.context !== status.context);
    checks[commit] = [...others, node('StatusContext', status)];
  },
  checkRun({ commit, workflow = 'CI', ...run }) {
    const checkSuite = { workflowRun: { event: 'pull_request', workflow: { name: workflow } } };
    (checks[commit] ??= []).push(node('CheckRun', { checkSuite, annotations: [], ...run }));
  },
  review({ number, login, ...review }) {
    const pull = pulls[number - 1];
    pull.reviews.push(node('PullRequestReview', {
      author: { __typename: 'User', login }, authorCanPushToRepository: true, commit: { oid: pull.headRefOid },
      body: '', comments: [], ...review,
    }));
  },
};

const server = createServer((request, response) => {
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk)).on('end', () => {
    const body = Buffer.concat(chunks);
    if (request.url === 'http://api.github.localhost/graphql') return serveGraphql(request, body, response);
    if (request.url.startsWith(`${SITE}.git/`)) return serveGit(request, body, response);
    usage.strays.push(request.url);
    return response.writeHead(404).end();
  });
}).on('connect', (request, socket) => {
  usage.strays.push(request.url);
  socket.destroy();
}).listen(0, '127.0.0.1', () => {
  console.log(server.address().port);
  createInterface({ input: process.stdin }).on('close', process.exit).on('line', (line) => {
    const [name, argument] = JSON.parse(line);
    readBranches();
    console.log(JSON.stringify({ value: controls[name](argument) }));
  });
});
