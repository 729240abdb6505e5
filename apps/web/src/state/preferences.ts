import { createStore, type Store } from './store.ts';

/** A choice that belongs to this browser rather than to a view. The first is the default. */
function createPreference<Choice extends string>(
  name: string,
  choices: readonly [Choice, ...Choice[]],
): Store<Choice> {
  const key = `gpuvitals.${name}`;
  const store = createStore(choices.find((choice) => choice === localStorage.getItem(key)) ?? choices[0]);
  return {
    use: store.use,
    set(choice): void {
      localStorage.setItem(key, choice);
      store.set(choice);
    },
  };
}

export const themePreference = createPreference('theme', ['system', 'light', 'dark']);
export const zonePreference = createPreference('zone', ['local', 'utc']);
