// Relative paths let the built folder be served from anywhere. It holds others' code, and so
// their licences too.
export default {
  base: "./",
  build: { license: { fileName: "licenses.md" } },
  worker: { format: "es" },
};
