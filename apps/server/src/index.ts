export { createSignInLink } from './auth/sign-in-link.ts';
export { FINDING_KINDS } from './findings/kinds.ts';
export { type Server, startServer } from './server.ts';
export { type AccessServices, openAccess, openServices, type Services } from './services.ts';
