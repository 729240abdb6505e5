import { normalizePci } from '@gpuvitals/protocol';
import { anyOf, type Format } from '../read/format.ts';

const NOT_LOADED = /NVIDIA-SMI has failed because it couldn't communicate|Failed to initialize NVML/i;
const LOST = /Unable to determine the device handle for GPU.{0,60}(?:GPU is lost|Unknown Error)/i;
const INFOROM = /WARNING: infoROM is corrupted at gpu/i;

/** What nvidia-smi prints beside its report, or in place of it, on a sick node. */
export const smiComplaints: Format = {
  title: 'error messages of nvidia-smi',
  opening: anyOf(NOT_LOADED, LOST, INFOROM),
  open: (evidence) => ({
    line(text): void {
      const gpu = (): { index: null; pci?: string } => ({ index: null, pci: normalizePci(text) });
      if (LOST.test(text)) {
        evidence.addReading(evidence.here(), { partial: true, gpus: [{ ...gpu(), failure: 'lost' }] });
      } else if (INFOROM.test(text)) {
        evidence.addReading(evidence.here(), { partial: true, gpus: [{ ...gpu(), inforomCorrupt: true }] });
      } else if (NOT_LOADED.test(text)) {
        const detail = text.trim().slice(0, 300);
        const otherKind = /communicate|not loaded/i.test(text) ? 'not-loaded' : 'error';
        const kind = /mismatch/i.test(text) ? 'mismatch' : otherKind;
        evidence.addReading(evidence.here(), { driverFailure: { kind, detail }, partial: true, gpus: [] });
      }
    },
    end(): void {},
  }),
};
