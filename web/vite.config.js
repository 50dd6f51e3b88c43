// Relative paths let the built folder be served from anywhere.
export default { base: "./", worker: { format: "es" } };
