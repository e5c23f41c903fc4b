import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { followOtherTabs, signInFromLink } from "./api/token";
import { App } from "./app/App";
import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/home.css";
import "./styles/check.css";
import "./styles/jobs.css";
import "./styles/result.css";
import "./styles/kernel.css";
import "./styles/form.css";
import "./styles/compare.css";
import "./styles/diagram.css";

signInFromLink();
followOtherTabs();
createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
