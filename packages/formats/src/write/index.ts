export { reportJunit } from './junit.ts';
export { reportText } from './report-text.ts';
