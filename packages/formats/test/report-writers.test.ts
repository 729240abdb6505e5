import { judgeRecords } from '@gpuvitals/analysis';
import { configSchema } from '@gpuvitals/config';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { describe, expect, it } from 'vitest';
import { runRecord } from '../../../test/support/records.ts';
import { reportJunit, reportText } from '../src/index.ts';

const problem = {
  gpu: 0,
  code: 'memory.wrong-value',
  verdict: 'fail',
  message: 'Bad <b> & \x1b[2J',
  action: 'Swap it.',
};
const judged = (...records) => judgeRecords(records, configSchema.parse({}));
const MIXED = judged(
  runRecord('a', { problems: [problem] }),
  runRecord('a', { probe: 'affinity', durationMs: 1500 }),
  runRecord('a', { probe: 'mps', outcome: 'timeout', reason: 'No answer in 60 s' }),
  runRecord('b', { outcome: 'skipped', reason: 'No GPU' }),
);

describe('the text report', () => {
  it('starts with the verdict and the findings, and lets no text steer the terminal', () => {
    expect(reportText(MIXED).split('\n').slice(0, 5)).toEqual([
      'FAIL: 1 finding, 4 runs, 2 not completed',
      '',
      'FAIL  a GPU 0  memory.wrong-value',
      '  Bad <b> & \ufffd[2J',
      '  Next: Swap it.',
    ]);
  });

  it('never says PASS of a probe that could not run', () => {
    expect(reportText(judged(runRecord('a', { outcome: 'skipped', reason: 'No GPU' })))).toMatch(
      /^UNKNOWN.*No GPU/s,
    );
  });

  it('sums up many runs by host list', () => {
    const runs = Array.from({ length: 30 }, (_, at) => runRecord(`gpu${at + 10}`));
    expect(reportText(judged(...runs))).toMatch(/memory +\w+ +30 runs +gpu\[10-39\]/);
  });
});

describe('JUnit XML', () => {
  it('has a suite a node and a case a run', () => {
    const xml = reportJunit(MIXED);
    expect(XMLValidator.validate(xml)).toBe(true);
    const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '', htmlEntities: true });
    expect(parser.parse(xml).testsuites).toMatchObject({
      ...{ tests: '4', failures: '1', errors: '1', skipped: '1' },
      testsuite: [
        {
          name: 'a',
          testcase: [
            { name: 'memory', failure: { message: 'Bad <b> & \ufffd[2J' } },
            { name: 'affinity', time: '1.500' },
            { name: 'mps', error: { type: 'timeout' } },
          ],
        },
        { name: 'b', testcase: { skipped: { message: 'No GPU' } } },
      ],
    });
  });
});
