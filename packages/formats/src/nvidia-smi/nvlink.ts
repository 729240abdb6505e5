import type { GpuReading } from '@gpuvitals/protocol';
import type { Origin } from '../read/evidence.ts';
import type { Format, LineReader } from '../read/format.ts';
import { LISTED_GPU } from '../read/surroundings.ts';

const LINK = /^\s*Link (\d{1,3}): *(?:(<inactive>)|([\d.]+ *GB\/s)\s*$)?/i;

export const smiNvlink: Format = {
  title: 'nvidia-smi nvlink -s',
  opening: LISTED_GPU,
  isTentative: true,
  open(evidence): LineReader {
    let listing: { origin: Origin; gpus: GpuReading[] } | undefined;

    function end(): void {
      if (!listing?.gpus.some((gpu) => gpu.nvlink ?? gpu.mig)) return;
      evidence.recognise(smiNvlink.title);
      if (!listing.gpus.some((gpu) => gpu.nvlink)) {
        // A reading with nothing in it would count as a healthy one.
        const reason = 'The state of the links is unknown in MIG mode.';
        evidence.addRun(listing.origin, { probe: 'nvlink', outcome: 'skipped', notApplicable: true, reason });
        return;
      }
      const links = listing.gpus.map(
        ({ nvlink }) => (nvlink?.active ?? 0) + (nvlink?.inactiveLinks?.length ?? 0),
      );
      const last = listing.gpus.at(-1);
      if (last && !last.mig && last.nvlink?.active !== 0 && (links.at(-1) ?? 0) < (links[0] ?? 0)) {
        evidence.note(`GPU ${last.index} lists fewer links than the first, so the output may be cut short`);
      }
      evidence.addReading(listing.origin, { partial: true, gpus: listing.gpus });
    }

    return {
      line(text): void {
        const [, index] = LISTED_GPU.exec(text) ?? [];
        if (index) {
          if (!listing || listing.gpus.some((gpu) => gpu.index === Number(index))) {
            end();
            listing = { origin: evidence.here(), gpus: [] };
          }
          listing.gpus.push({ ...evidence.gpu(Number(index)) });
          return;
        }
        const gpu = listing?.gpus.at(-1);
        if (!gpu) return;
        if (/all links are inactive/i.test(text)) gpu.nvlink = { active: 0 };
        if (/not supported for devices in MIG mode/i.test(text)) {
          gpu.mig = { enabled: true };
          gpu.unavailable = { nvlink: 'not supported in MIG mode' };
        }
        const [, link, isInactive, rate] = LINK.exec(text) ?? [];
        if (!link) return;
        if (!isInactive && !rate) {
          evidence.unreadable('the state of a link', text);
          return;
        }
        const { active = 0, inactiveLinks = [] } = gpu.nvlink ?? {};
        if (isInactive) inactiveLinks.push(Number(link));
        gpu.nvlink = { active: active + (rate ? 1 : 0), inactiveLinks };
      },
      end,
    };
  },
};
