import type { FaultEvent, FindingKind } from '@gpuvitals/protocol';
import { judgeRecoveryAction, LOST_ACTION } from './device-rules.ts';
import { RESET_ACTION } from './rule.ts';
import type { HealthSettings } from './settings.ts';

/** `application` is a program's own crash; like `informational`, it raises nothing by itself. */
type XidClass = 'application' | 'informational' | 'warn' | 'fail';

export interface XidMeaning {
  class: XidClass;
  meaning: string;
  action: string;
}

const RERUN = 'The job should be rerun. The node stays in service.';
const DIAGNOSE = 'Recheck the node with the standard suite. A pass closes this finding.';
const TICKET = 'Leave it in service. Open a vendor ticket if it recurs.';
const WATCH = 'Nothing needs doing now. Watch whether it recurs.';
const FIRMWARE = `${RESET_ACTION} If it recurs, suspect the driver or firmware before the board.`;
const RESET_AND_TICKET = `${RESET_ACTION} Open a hardware ticket.`;

// Our reading of NVIDIA's Xid catalogue. The names that DCGM gives 38, 61 and 62 contradict it.
const CATALOG: Record<number, [XidClass, string, string]> = {
  13: ['application', 'graphics engine exception', DIAGNOSE],
  31: ['application', 'GPU page fault', DIAGNOSE],
  32: ['application', 'corrupt command stream', RERUN],
  38: ['warn', 'driver firmware error', TICKET],
  43: ['application', 'GPU stopped processing', RERUN],
  45: ['informational', 'channel teardown', 'Follow any other Xid beside it.'],
  48: ['fail', 'double-bit ECC error', RESET_ACTION],
  61: ['warn', 'microcontroller breakpoint', 'Open a vendor ticket.'],
  62: ['fail', 'microcontroller halt', RESET_ACTION],
  63: [
    'informational',
    'row remap or page retirement recorded',
    'The pending flag in the next reading decides.',
  ],
  64: ['fail', 'row remap or page retirement failed', RESET_AND_TICKET],
  68: ['application', 'video decoder fault', RERUN],
  69: ['application', 'engine class error', RERUN],
  74: [
    'fail',
    'NVLink error',
    'Drain the node and open a hardware ticket. After the repair, reboot and recheck.',
  ],
  79: ['fail', 'GPU fell off the bus', LOST_ACTION],
  92: ['warn', 'high single-bit ECC rate', TICKET],
  94: [
    'warn',
    'contained memory error',
    'Only the affected job must restart. Check its ECC counts and remapped rows, and recheck.',
  ],
  95: ['fail', 'uncontained memory error', RESET_ACTION],
  109: ['fail', 'context switch timeout', RESET_ACTION],
  110: ['fail', 'security fault', RESET_ACTION],
  119: ['fail', 'GSP firmware timeout', FIRMWARE],
  120: ['fail', 'GSP firmware error', FIRMWARE],
  121: ['warn', 'chip-to-chip link error', WATCH],
  122: ['warn', 'SPI read failure', 'Open a vendor ticket.'],
  123: ['warn', 'SPI write failure', 'Open a vendor ticket.'],
  136: ['fail', 'link training failed', `${RESET_ACTION} Inspect the link.`],
  137: ['warn', 'NVLink privilege error', WATCH],
  140: ['fail', 'unrecovered ECC error', RESET_AND_TICKET],
  143: ['fail', 'GPU failed to initialise', RESET_AND_TICKET],
};

/** A link error says in its line whether it is fatal. An NVML event has no such line. */
function bySeverity(line: string, meaning: string, nonFatal: XidClass, action: string): XidMeaning {
  if (/\bnon-?fatal\b/i.test(line))
    return { class: nonFatal, meaning: `non-fatal ${meaning}`, action: WATCH };
  if (/\bfatal\b/i.test(line)) return { class: 'fail', meaning: `fatal ${meaning}`, action };
  return { class: 'warn', meaning, action: 'Read its line in the kernel log: it says whether it is fatal.' };
}

function byRecoveryAction(line: string): XidMeaning {
  const [, code, name] = /\bto (0x[0-9a-f]+)(?: \(([^)]{1,40})\))?/i.exec(line) ?? [];
  const meaning = `recovery action changed${code ? ` to ${name ?? code}` : ''}`;
  if (!code) return { class: 'warn', meaning, action: 'The next reading shows what the driver asks for.' };
  const { verdict = 'informational', action = WATCH } = judgeRecoveryAction(Number(code)) || {};
  return { class: verdict, meaning, action };
}

function lookUp({ kind, code, line }: Pick<FaultEvent, 'kind' | 'code' | 'line'>): XidMeaning {
  if (kind === 'sxid') return bySeverity(line, 'NVSwitch error', 'warn', LOST_ACTION);
  if (code >= 144 && code <= 150) return bySeverity(line, 'NVLink error', 'informational', RESET_ACTION);
  if (code === 154) return byRecoveryAction(line);
  const [found, meaning, action] = CATALOG[code] ?? [
    'warn',
    'not in our catalogue',
    "Look it up in NVIDIA's Xid catalogue.",
  ];
  return { class: found, meaning, action };
}

export function explainEvent(
  event: Pick<FaultEvent, 'kind' | 'code' | 'line'>,
  settings: HealthSettings,
): XidMeaning {
  const known = lookUp(event);
  const verdict = settings.xidVerdicts[`${event.kind}.${event.code}`];
  return verdict ? { ...known, class: verdict === 'ignore' ? 'informational' : verdict } : known;
}

const CLASS_MEANINGS: Record<XidClass, string> = {
  application: "Mostly a program's own crash. It warns only when different jobs hit it in the same place.",
  informational: '',
  warn: 'The driver logged an error that needs no reset.',
  fail: 'The driver logged a fault that the GPU does not recover from by itself.',
};

export const XID_KINDS: FindingKind[] = [
  ...Object.entries(CATALOG)
    .filter(([, [found, , action]]) => found === 'warn' || found === 'fail' || action === DIAGNOSE)
    .map(([code, [found, meaning, action]]) => ({
      code: `xid.${code}`,
      title: `Xid ${code}: ${meaning}`,
      meaning: CLASS_MEANINGS[found],
      action,
    })),
  {
    code: 'xid.*',
    title: 'The driver logged an Xid',
    meaning: 'Xid 144 to 150 and 154 fail or warn as their line says. An Xid that we do not know warns.',
    action: "Read the line in the evidence, and look the code up in NVIDIA's Xid catalogue.",
  },
  {
    code: 'sxid.*',
    title: 'An NVSwitch logged an error',
    meaning: 'A fatal SXid fails the node, and a non-fatal one warns.',
    action: `For a fatal one: ${LOST_ACTION}`,
  },
];
