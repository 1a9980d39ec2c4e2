// How far the walks go. KEPT.yaml says what happened without each bound.

/** Shared by the uses of one cap. */
export const MAX_STEPS_OF_CAP = 4000;
/** After a message or a tool's result has been seen. */
export const MAX_STEPS_PAST_MODEL = 300;
/** After any other receiver but a log. What is found further off than this is wrong more often than right. */
export const MAX_STEPS_PAST_READER = 1200;
/** To a store, or from what a library is only presumed to give to anyone but a model. A third of the routes beyond are wrong. */
export const MAX_STEPS_OF_NEAR_READER = 120;
/** Out of how many calls an error may be thrown on. */
export const MAX_RETHROWS = 3;
/** Through how many fields of classes a limit may pass. */
export const MAX_FIELDS_OF_LIMIT = 1;
/** How often a route may rest on a name alone. */
export const MAX_GUESSES = 1;
/** Under how many keys a value may lie. */
export const MAX_KEYS = 5;
/** How often a node is entered under the same last two keys and calls, whatever lies further out. */
export const MAX_VISITS = 2;

/** To find the calls of one function. */
export const MAX_CALLER_STEPS = 400;
/** To find what one value is. */
export const MAX_ORIGIN_STEPS = 100;
export const MAX_APIS = 4;
/** How many such questions may wait on one another. */
export const MAX_LEVELS = 4;
/** A member that is read in more places is sought from its class. */
export const MAX_READS_TO_RESOLVE = 80;
/** A call that may run more functions than this is a dispatcher, and a limit is not followed into them all. */
export const MAX_TAKERS_OF_LIMIT = 8;
