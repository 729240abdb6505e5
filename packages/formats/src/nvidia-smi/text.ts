import type { Evidence } from '../read/evidence.ts';
import type { Format, LineReader } from '../read/format.ts';
import { FILE_LIMITS } from '../read/limits.ts';
import { type Fields, fieldPath } from './gpu-fields.ts';
import { addReport, attachedGpus, type SmiReport } from './report.ts';

const BANNER = /^\s*=+NVSMI LOG=+/i;
const GPU_HEADING = /^\s*GPU ([0-9a-f]{4,8}:[0-9a-f]{2}:[0-9a-f]{2}\.\d)\s*$/i;

/** With -d only some sections are printed; then every GPU has the same ones. */
function isWhole(fields: Fields, first: Fields): boolean {
  if (fields.has('product name')) return fields.has('processes');
  return fields.size > 0 && !first.has('product name') && fields.size >= first.size;
}

function finish(report: SmiReport, evidence: Evidence): void {
  const first = report.gpus[0]?.fields ?? new Map();
  const cutAt = report.gpus.findIndex(({ fields }) => !isWhole(fields, first));
  const gpus = cutAt < 0 ? report.gpus : report.gpus.slice(0, cutAt);
  const attached = attachedGpus(report);
  // One whole GPU of several is what -i prints.
  const isCut = cutAt >= 0 || (gpus.length !== attached && gpus.length !== 1);
  if (isCut) {
    const announced = Number.isNaN(attached) ? '' : ` of the ${attached} announced`;
    evidence.error(`incomplete output: it holds ${gpus.length} whole GPUs${announced}`, report.origin.line);
  }
  if (gpus.length > 0 || !isCut) addReport(evidence, { ...report, gpus }, isCut);
}

export const smiText: Format = {
  title: 'nvidia-smi -q',
  opening: BANNER,
  open(evidence): LineReader {
    let report: SmiReport | undefined;
    let headings: { indent: number; name: string }[] = [];
    let gpuIndent = 0;
    const end = (): void => report && finish(report, evidence);
    return {
      line(text): void {
        if (BANNER.test(text)) {
          end();
          report = { origin: evidence.here(), header: new Map(), gpus: [] };
          return;
        }
        const indent = text.search(/\S/);
        if (!report || indent < 0) return;
        const [, address] = GPU_HEADING.exec(text) ?? [];
        if (address) {
          report.gpus.push({ address, fields: new Map() });
          gpuIndent = indent;
          headings = [];
          return;
        }
        const fields = report.gpus.at(-1)?.fields;
        if (fields && indent <= gpuIndent) return;
        const colon = text.includes(':') ? text.indexOf(':') : text.length;
        const name = text.slice(0, colon).trim();
        // MIG devices share one heading, so each is told apart by its line.
        const heading = {
          indent,
          name: /^MIG Device$/i.test(name) ? `${name} ${evidence.lineNumber}` : name,
        };
        const parents = fields ? headings.filter((each) => each.indent < indent) : [];
        headings = [...parents.slice(0, FILE_LIMITS.documentDepth), heading];
        const path = fieldPath(headings.map((each) => each.name));
        const target = fields ?? report.header;
        if (!target.has(path) && target.size < 2000) target.set(path, text.slice(colon + 1).trim());
      },
      end,
    };
  },
};
