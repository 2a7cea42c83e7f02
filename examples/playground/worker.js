import { serveRuntimes } from "@tercet/core";
import { runtimes } from "./runtimes.js";

serveRuntimes(runtimes);
