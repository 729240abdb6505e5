export function code(text: string): string {
  return `\`${text}\``;
}

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replaceAll('\n', ' ')).join(' | ')} |`;
  return [header, header.map(() => '---'), ...rows].map(line).join('\n');
}

export function page(title: string, parts: readonly string[]): string {
  const notice = '<!-- Made by `pnpm reference` from the definitions in the code. Edit those. -->';
  return `${[`# ${title}`, notice, ...parts].join('\n\n')}\n`;
}
