import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Room for what is written while the disk is being filled. The ballast takes the rest of it. */
const SLACK_BYTES = 8 * 1024 * 1024;

const mount = (options: string, folder: string): unknown =>
  execFileSync('mount', ['-t', 'tmpfs', '-o', options, 'tmpfs', folder]);

/** A folder that can run out of room, as a file system of its own. Mounting needs a private namespace. */
export class Disk {
  isFull = false;

  constructor(
    readonly folder: string,
    private readonly isMounted: boolean,
  ) {
    mkdirSync(folder, { recursive: true });
    if (isMounted) mount('size=1g,mode=700', folder);
  }

  /** After this, the kernel itself refuses writes. */
  fill(): void {
    const { blocks, bfree, bsize } = statfsSync(this.folder);
    mount(`remount,size=${(blocks - bfree) * bsize + SLACK_BYTES}`, this.folder);
    this.isFull = true;
    try {
      writeFileSync(join(this.folder, 'ballast'), Buffer.alloc(2 * SLACK_BYTES));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
    }
  }

  makeRoom(): void {
    if (!this.isFull) return;
    rmSync(join(this.folder, 'ballast'), { force: true });
    mount('remount,size=1g', this.folder);
    this.isFull = false;
  }

  close(): void {
    if (this.isMounted) execFileSync('umount', ['--lazy', this.folder]);
  }
}
