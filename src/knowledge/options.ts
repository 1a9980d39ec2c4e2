// What outside code is known to do with a limit that it is given. Keys are plain names: lower case, with no separators.
import { wordSet } from "../model/words.js";

/**
 * Calls that reject a value over the length which they are given, as their names read along the callee: the fields of
 * Django, its REST framework and their like, marshmallow, WTForms, TypeBox, Mongoose, React Hook Form, and the columns of a database.
 */
export const VALIDATING_CALL =
  /(^|\.)(\w+Field|Schema|register|(Primary)?Column|(var)?char|Length)$|^(Type|t|S)\.(String|Array|Object|Record)$/;

/** Options of Node, and of the usual servers and clients, under which too large a body ends in an error. */
export const REFUSING_OPTIONS = wordSet(`
  maxpayload maxhttpbuffersize bodylimit bodysizelimit maxcontentlength maxbodylength clientmaxsize
  maxmsgsize maxoutputlength maxheadersize maxresponsesize maxpayloadlength maxdigits limitinputpixels`);

/** Calls of which the same holds for every limit: the parsers of forms and bodies, and those that run a command. */
export const REFUSING_CALL =
  /(^|\.)(multer|formidable|IncomingForm|fileUpload|bodyLimit|bodyParser|koaBody|getRawBody|rateLimit|_?(exec(File|a)?|spawn)(Sync|Async|P|Promise)?)$|^(express|bodyParser)\./;

/** Options that ask for so many results, besides the sizes of a page. */
export const RESULT_COUNT = /^(similarity)?top[kn]$|^max(hits|matches|records|rows)$/;

/** Beside these keys, or in a call with these words, a `limit` is a rate, a number of workers or the width of a gap. */
export const RATE_KEY = /window|interval|period|duration|ttl|concurren|perhost/;
export const OTHER_LIMITS = wordSet(`
  rate ratelimit limiter throttle throttler connector pool semaphore queue parallel ffill bfill fillna interpolate`);

/** These keep an object of options for later, and ask for nothing. */
export const STORES_OPTIONS = /^(use|set|create)\w*(State|Store|Signal|Options|Config|Form)$/;

/** A function with these words fetches, so that a `limit` among its arguments is a count of results. */
export const FETCHING_WORDS = wordSet("get list fetch load find query search recent select top");

/** A function or a class with these words makes parts of at most the size that it is given. */
export const SPLITTING_WORDS = wordSet("split splitter chunk chunker chunked");
