import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compressHostList, expandHostList } from '../src/index.ts';

describe('a host list', () => {
  it.each([
    ['deg[0001-0003]', ['deg0001', 'deg0002', 'deg0003']],
    ['a[8-10,1],b', ['a8', 'a9', 'a10', 'a1', 'b']],
    ['r[1-2]n[1-2]', ['r1n1', 'r1n2', 'r2n1', 'r2n2']],
    ['DEG0069.hsn.example.edu deg0069\n a1; a[ 2 - 3 ],', ['deg0069', 'a1', 'a2', 'a3']],
  ])('%j expands', (hostList, names) => {
    expect(expandHostList(hostList)).toEqual(names);
  });

  it.each([
    ['', /empty/],
    ['a[3-1]', /backwards/],
    ['a[1-', /not a node name/],
    ['a[x]', /not a number/],
    ['-oProxyCommand', /not a node name/],
    ['a$(id)', /not a node name/],
    ['a[1-999999999]', /at most 20000/],
    ['a[1-200]b[1-200]', /at most 20000/],
  ])('%j is refused', (hostList, reason) => {
    expect(() => expandHostList(hostList)).toThrow(reason);
  });

  it('compresses to ranges', () => {
    expect(compressHostList(['deg0003', 'login', 'deg0001', 'deg0002', 'deg0007'])).toBe(
      'deg[0001-0003,0007],login',
    );
  });

  it('expands to the names that it was compressed from', () => {
    const names = fc.uniqueArray(fc.stringMatching(/^[ab]-?[019]{0,3}(-x)?$/), {
      minLength: 1,
      maxLength: 30,
    });
    fc.assert(
      fc.property(
        names,
        (some) => void expect(expandHostList(compressHostList(some)).sort()).toEqual(some.toSorted()),
      ),
      { seed: 1 },
    );
  });
});
