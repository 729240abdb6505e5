/** The first `length` characters, with an ellipsis where more followed. */
export function cutShort(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
