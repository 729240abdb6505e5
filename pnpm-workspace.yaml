packages: [apps/*, packages/*]

catalog:
  better-sqlite3: 12.11.1
  commander: ^14.0.2
  pino: ^10.4.0
  simple-statistics: ^8.0.0
  ws: ^8.23.4
  zod: ^4.6.7

# Nothing but packages is downloaded: SQLite is compiled here, and Prisma runs without its native engines.
onlyBuiltDependencies: [better-sqlite3]
ignoredBuiltDependencies: ["@prisma/engines", prisma, esbuild]
buildFromSource: true
