#!/usr/bin/env node
// Asks the server in this container, which may or may not have TLS. Its certificate is for another name.
import http from 'node:http';
import https from 'node:https';

const options = {
  host: '127.0.0.1',
  port: process.env.GPUVITALS_SERVER_PORT ?? 7483,
  path: '/healthz',
  rejectUnauthorized: false,
};
const answer = ({ statusCode }) => process.exit(statusCode === 200 ? 0 : 1);

http.get(options, answer).on('error', () => https.get(options, answer));
