import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  // The server writes its own sub-path into <base>, so one build serves every site.
  base: './',
  plugins: [react()],
});
