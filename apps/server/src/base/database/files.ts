export const DATABASE_FILE = 'gpuvitals.db';
export const TELEMETRY_FILE = 'telemetry.db';
export const DATABASE_FILES = [DATABASE_FILE, TELEMETRY_FILE];

/** A pragma. The system caches the files too, and each connection would keep 16 MB of its own. */
export const SMALL_CACHE = 'cache_size = -2000';
