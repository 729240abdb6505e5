// Loaded into an agent, so that its clock is off by CLOCK_OFFSET_MS. Timers keep their pace, as on a real node.
const offsetMs = Number(process.env.CLOCK_OFFSET_MS);
const TrueDate = Date;

globalThis.Date = class extends TrueDate {
  constructor(...given) {
    super(...(given.length > 0 ? given : [TrueDate.now() + offsetMs]));
  }

  static now() {
    return TrueDate.now() + offsetMs;
  }
};
