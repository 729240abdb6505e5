import { mpiPingpong, type PingpongResult } from '@gpuvitals/probes';
import type { Report } from '@gpuvitals/protocol';

const BYTES_PER_DOUBLE = 8;

// Fortran's edit descriptors, but a number too wide for its column is still printed.
const integer = (value: number): string => String(value).padStart(12);
const fixed = (value: number, width: number, decimals: number): string =>
  value.toFixed(decimals).padStart(width);

/** E10.5 writes 1e-9 as `.10000E-08`. */
function exponential(value: number): string {
  const [digits = '', power = ''] = value.toExponential(4).split('e');
  const exponent = Number(power) + 1;
  return `.${digits.replace('.', '')}E${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

function headerLines({ passes, sizes, roundTrips = 0, clockResolutionS = 0 }: PingpongResult): string[] {
  const doubles = (passes[0]?.points ?? []).map(({ bytes }) => bytes / BYTES_PER_DOUBLE);
  const [first = 0, second = 0] = doubles;
  return [
    '  MPI pong test',
    `  samples = ${integer(doubles.length)}`,
    `  initsamplesize = ${integer(first)}`,
    ...(sizes === 'classic' ? [`  samplesizeinc = ${integer(second - first)}`] : []),
    `  msgspersample = ${integer(roundTrips)}`,
    `  ibufcount = ${integer(Math.max(...doubles))}`,
    ` clock resolution = ${exponential(clockResolutionS)}`,
    '',
  ];
}

function passLines({ fit, points }: PingpongResult['passes'][number], index: number): string[] {
  // Microseconds a byte are seconds a megabyte.
  const { latencyUs, usPerByte } = fit;
  return [
    '',
    `  iter = ${integer(index + 1)}`,
    '',
    '  least squares fit: time = a + b * (msg length)',
    `     a = latency = ${fixed(latencyUs, 8, 2)} microseconds`,
    `     b = inverse bandwidth = ${fixed(usPerByte, 8, 5)} secs/Mbyte`,
    `     1/b = bandwidth = ${fixed(1 / usPerByte, 8, 2)} Mbytes/sec`,
    '',
    '     message         observed           fitted',
    '  length(bytes)     time(usec)       time(usec)',
    '',
    ...points.map(
      ({ bytes, timeUs, fittedUs }) =>
        `${fixed(bytes, 10, 0)}.${fixed(timeUs, 17, 2)}${fixed(fittedUs, 17, 2)}`,
    ),
  ];
}

/** The table of the classic pong.f benchmark. What it has no place for, a line that misleads, comes last. */
export function renderPong({ runs }: Report): string {
  return runs
    .filter(({ probe, result }) => probe === mpiPingpong.id && result !== undefined)
    .map(({ result }) => mpiPingpong.result.parse(result))
    .flatMap((result) => [
      ...headerLines(result),
      ...result.passes.flatMap(passLines),
      ...(result.caveat ? ['', `  note: ${result.caveat}`] : []),
    ])
    .join('\n');
}
