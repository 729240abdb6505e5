export { createSignInLink } from './auth/sign-in-link.ts';
export { backUp } from './backup/backup.ts';
export { restore } from './backup/restore.ts';
export { FINDING_KINDS } from './findings/kinds.ts';
export { importFile } from './imports/import-file.ts';
export { type Server, startServer } from './server.ts';
export { type AccessServices, openAccess, openServices, type Services } from './services.ts';
