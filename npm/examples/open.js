// Stands in for your app's server: it shows a page of this folder, with libraries from the nearest node_modules.
const { existsSync } = require("node:fs");
const { join } = require("node:path");

/**
 * @param {import("@playwright/test").Page} page
 * @param {string} name
 */
exports.open = async function open(page, name) {
  await page.route("http://localhost/**", (route) => {
    const { pathname } = new URL(route.request().url());
    const path = [__dirname, ...module.paths].map((folder) => join(folder, pathname)).find(existsSync);
    return route.fulfill(path ? { path } : { status: 404 });
  });
  await page.goto(`http://localhost/${name}`);
};
