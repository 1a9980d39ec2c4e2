// Lists and searches that give only so many results.
import { MIB, type DefaultRow } from "./row.js";

const FIRST = { unit: "items", overflow: "silent", keeps: "head" } as const;
export const PAGE = { ...FIRST, does: "gives one page of # items" } as const;
export const NEAREST = { ...FIRST, does: "gives the # best matches" } as const;

const GITHUB = {
  ...FIRST,
  from: "@octokit/* octokit @actions/github probot",
  see: "@octokit/openapi-types 30.0.0",
  client: /\.(rest|actions|apps|checks|issues|orgs|pulls|reactions|repos|search|teams)\./,
};
const GITHUB_PAGE = {
  ...GITHUB,
  ...PAGE,
  options: "per_page",
  value: 30,
  lift: "Call it through `octokit.paginate`.",
  cursors: "page before after cursor",
  flags: "link total_count",
  unless: "data.0",
};
/** The lists of GitHub that have no pages, or pages of another size, are left out. */
const GITHUB_LISTS =
  /\.(actions|activity|apps|checks|codeScanning|dependabot|gists|issues|orgs|packages|projects|pulls|reactions|repos|secretScanning|teams|users)\.list(?!CustomImage|LabelsForSelf|RunnerApp|Codeql|Artifact\w+Records|Issue(Types|Fields)|SecurityManager|OrgRoles|OrganizationFine|Docker|RequestedReviewers|Autolinks|BranchesForHead|Languages|Public(Events)?$|OrgPattern|\w+CustomPatterns|\w*Variables|NotificationsForAuth)\w*$/;

const AWS = { ...PAGE, from: "@aws-sdk/* aws-sdk boto3 aioboto3 botocore mypy_boto3_*", see: "botocore 1.43.107" };
const DYNAMODB = {
  ...AWS,
  options: "Limit",
  value: MIB,
  unit: "bytes",
  does: "reads one page of # bytes, before any filter",
  lift: "Use a paginator, or pass `LastEvaluatedKey` on as `ExclusiveStartKey` until there is none.",
  cursors: "ExclusiveStartKey LastEvaluatedKey",
  flags: "LastEvaluatedKey",
  unless: "Items.0",
  // A query for both parts of a key gives one item.
  written: /^(?!.*(\)\s*&\s*Key\([^)]*\)\.eq\(|KeyConditionExpression\W+#?\w+ = :\w+ and #?\w+ = :))/is,
  client: /TableName|KeyConditionExpression|FilterExpression|table\w*\.scan/i,
} as const;

const SUPABASE = { ...FIRST, from: "@supabase/* supabase postgrest" };
const SUPABASE_ROWS = {
  ...SUPABASE,
  calls: "from.select from_.select table.select",
  options: "range",
  value: 1000,
  does: "gives # rows, unless the project's API settings say otherwise",
  lift: "Read it in a loop with `range()`.",
  see: "@supabase/postgrest-js 2.109.0",
  at: 1,
  without: /^head=(?!false)/m,
  written: /^(?!.*\.eq\(\s*["']id["'])/s,
  needs: "await data execute",
  unless: "range limit single maybeSingle data.0",
  client: /\.(from_?|table)\b.*\.select\b/s,
};

const SUPABASE_USERS = {
  ...SUPABASE,
  ...PAGE,
  options: "perPage",
  value: 50,
  lift: "Read it in a loop with `page`.",
  see: "@supabase/auth-js 2.109.0",
  isPositional: true,
  cursors: "page nextPage",
  client: /auth/,
} as const;

const SLACK = {
  ...PAGE,
  from: "@slack/web-api @slack/bolt slack_sdk slack_bolt slack",
  options: "limit",
  lift: "Pass `response_metadata.next_cursor` on as `cursor` until it is empty.",
  cursors: "cursor next_cursor",
  flags: "has_more next_cursor",
  unless: "messages.0",
  loopsIn: "python",
  client: /conversations/,
} as const;

const NOTION = { ...PAGE, from: "@notionhq/client notion_client", see: "developers.notion.com/reference" };

export const LISTS: readonly DefaultRow[] = [
  { ...GITHUB_PAGE, calls: "list*", path: GITHUB_LISTS },
  { ...GITHUB_PAGE, calls: "search.code search.commits search.issuesAndPullRequests search.repos search.users" },
  {
    ...GITHUB_PAGE,
    calls: "request",
    where: "with the route of a list",
    given:
      /^0=GET \/\S*\b(repos|repositories|issues|pulls|comments|commits|files|reviews|reactions|labels|branches|tags|releases|members|teams|collaborators|contributors|runs|jobs|artifacts|alerts|milestones|forks|stargazers)$/m,
    at: 1,
    client: /["']GET \//,
  },
  {
    ...GITHUB,
    calls: "paginate paginate.iterator",
    where: "with `pulls.listCommits`",
    written: /pulls\.listCommits\b/,
    options: "commits",
    value: 250,
    does: "gives # commits of a pull request over all pages",
    lift: "Use `repos.listCommits`.",
    at: 2,
  },
  {
    ...GITHUB,
    calls: "paginate paginate.iterator",
    where: "with `pulls.listFiles`",
    written: /pulls\.listFiles\b/,
    options: "files",
    value: 3000,
    does: "gives # files of a pull request over all pages",
    lift: "The API gives no more: take the diff from a clone.",
    at: 2,
  },
  {
    ...GITHUB,
    calls: "repos.compareCommits repos.compareCommitsWithBasehead",
    needs: "data.files",
    options: "files",
    value: 300,
    does: "gives # changed files",
    lift: "The API gives no more: take the diff from a clone.",
  },
  {
    ...GITHUB,
    calls: "repos.getContent",
    needs: "data.name data.path",
    unless: "data.content data.download_url",
    options: "files",
    value: 1000,
    does: "gives # files of a folder",
    lift: "Use `git.getTree`.",
  },
  {
    ...AWS,
    calls: "ListObjectsV2Command ListObjectsCommand listObjectsV2 listObjects list_objects_v2 list_objects",
    options: "MaxKeys",
    value: 1000,
    lift: "Use a paginator, or pass `NextContinuationToken` on as `ContinuationToken` until there is none.",
    cursors: "ContinuationToken NextContinuationToken Marker NextMarker StartAfter",
    flags: "IsTruncated NextContinuationToken",
    needs: "Contents CommonPrefixes whole",
    unless: "Contents.0",
    client: /Bucket/,
  },
  { ...DYNAMODB, calls: "ScanCommand QueryCommand scan query", given: /^TableName=/m },
  { ...DYNAMODB, calls: "Table.scan Table.query" },
  { ...SUPABASE_ROWS, where: "with a `count`", given: /^count=/m, flags: "count", told: "counted" },
  SUPABASE_ROWS,
  {
    ...SUPABASE,
    calls: "storage.from.list storage.from_.list",
    options: "limit options.limit",
    value: 100,
    does: "gives # objects",
    lift: "Read it in a loop with `limit` and `offset`.",
    see: "@supabase/storage-js 2.109.0",
    at: 1,
    isPositional: true,
    cursors: "offset",
    client: /storage/,
  },
  { ...SUPABASE_USERS, calls: "admin.listUsers", flags: "total lastPage nextPage" },
  // Python's client gives a bare list.
  { ...SUPABASE_USERS, calls: "admin.list_users" },
  {
    ...PAGE,
    from: "stripe",
    calls: "list* search",
    path: /^(?!.*\.v2\.).*\.(list(?!en|_?[cC]apabilities)\w*|search)$/,
    without: /^lookup_keys=/m,
    options: "limit params.limit",
    value: 10,
    lift: "Loop over it with `for await`, or with `auto_paging_iter()` in Python.",
    see: "stripe 23.4.0",
    isPositional: true,
    cursors: "starting_after ending_before page next_page params.starting_after",
    flags: "has_more",
    unless: "autoPagingEach autoPagingToArray auto_paging_iter data.0",
    loopsIn: "javascript",
    client: /stripe|\.(charges|customers|invoices|payment\w+|payouts|prices|products|refunds|subscriptions)\.\w+\(/i,
  },
  {
    ...SLACK,
    calls: `conversations.history conversations.list conversations.members users.conversations conversations_history
      conversations_list conversations_members users_conversations`,
    value: 100,
    see: "@slack/web-api 8.8.0",
  },
  {
    ...SLACK,
    calls: "conversations.replies conversations_replies",
    value: 1000,
    does: "gives one page of # items, or of 15 to an app that is sold outside Slack's Marketplace",
    see: "Slack's method reference",
  },
  {
    ...NOTION,
    calls: "databases.query dataSources.query data_sources.query children.list users.list comments.list search",
    options: "page_size",
    value: 100,
    lift: "Call it through `collectPaginatedAPI`, or `collect_paginated_api` in Python.",
    cursors: "start_cursor next_cursor",
    flags: "has_more next_cursor",
    unless: "results.0",
    client: /notion|\.(databases|data_?sources|blocks)\./i,
  },
  {
    ...NOTION,
    calls: "pages.retrieve",
    where: "where relations or people are read",
    needs: "relation people",
    options: "references",
    value: 25,
    does: "gives # references of each property",
    lift: "Read the property with `pages.properties.retrieve`, page by page.",
    flags: "has_more",
    client: /pages/,
  },
  {
    ...NEAREST,
    from: "@elastic/elasticsearch elasticsearch",
    calls: "Client.search Elasticsearch.search AsyncElasticsearch.search",
    options: "size body.size knn body.knn scroll",
    value: 10,
    lift: "Pass `size`, and beyond 10,000 hits go on with `search_after`.",
    see: "Elasticsearch's search API",
    written: /^(?!.*\bagg(regation)?s\b)/s,
    needs: "hits.hits whole",
    unless: "hits.0",
    cursors: "from search_after body.from body.search_after",
    flags: "hits.total",
    told: "counted",
    client: /\bindex\s*[:=,]/,
  },
  {
    ...FIRST,
    from: "parse",
    calls: "find",
    where: "on a `Parse.Query`",
    path: /\.Query\.(?!.*\blimit\.)/,
    options: "limit",
    value: 100,
    does: "gives # objects, unless the server's `defaultLimit` says otherwise",
    lift: "Call `limit()` on the query, or use `findAll()`.",
    see: "parse-server 9.12.0",
    unless: "limit",
  },
];
