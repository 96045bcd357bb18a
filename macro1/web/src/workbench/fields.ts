// A value that the editor keeps for the page, and the effect that sets it.

import { StateEffect, type StateEffectType, StateField } from "@codemirror/state";

/** If `afterEdit` is given, that is the value from each edit until it is set again. */
export function defineField<T>(initial: T, afterEdit?: T): [StateField<T>, StateEffectType<T>] {
  const set = StateEffect.define<T>();
  const field = StateField.define<T>({
    create: () => initial,
    update(old, change) {
      let value = change.docChanged && afterEdit !== undefined ? afterEdit : old;
      for (const effect of change.effects) {
        value = effect.is(set) ? effect.value : value;
      }
      return value;
    },
  });
  return [field, set];
}
