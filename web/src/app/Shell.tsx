import { Moon, Sun } from "lucide-react";
import { useEffect, useRef } from "react";
import { Link, NavLink, Outlet, useLocation } from "react-router";
import { useCaller } from "../api/caller";
import { needsToken } from "../api/client";
import { ErrorBoundary } from "../ui/ErrorBoundary";
import { Failed } from "../ui/states";
import { setTheme, useTheme } from "../ui/theme";
import { SignIn, SignOut } from "./SignIn";

const sections = [
  { to: "/jobs", title: "Runs" },
  { to: "/new", title: "New job" },
  { to: "/examples", title: "Examples" },
  { to: "/compare", title: "Compare" },
  { to: "/trend", title: "Trend" },
  { to: "/machines", title: "Machines" },
];

export function Shell() {
  const { pathname } = useLocation();
  const caller = useCaller();
  const locked = needsToken(caller.error);
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(pathname);

  // As after a page load: start at the top, where a keyboard or screen reader meets the new content first.
  useEffect(() => {
    if (shownPath.current === pathname) return;
    shownPath.current = pathname;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [pathname]);

  return (
    <>
      <button type="button" className="skip" onClick={() => main.current?.focus()}>
        Skip to content
      </button>
      <header className="masthead">
        <Link to="/" className="brand">
          <img src="favicon.svg" alt="" width={24} height={24} />
          Dryrack
        </Link>
        <nav aria-label="Main">
          {sections.map(({ to, title }) => (
            <NavLink key={to} to={to}>
              {title}
            </NavLink>
          ))}
          <a href="swagger-ui.html">API</a>
        </nav>
        <SignOut />
        <ThemeSwitch />
      </header>
      <main ref={main} tabIndex={-1}>
        {caller.error && !caller.data && !locked && (
          <Failed
            title="Could not learn who you are, so the controls that write are hidden"
            error={caller.error}
            retry={caller.refetch}
          />
        )}
        <ErrorBoundary key={pathname}>{locked ? <SignIn /> : <Outlet />}</ErrorBoundary>
      </main>
    </>
  );
}

function ThemeSwitch() {
  const other = useTheme() === "dark" ? "light" : "dark";
  const label = `Use the ${other} theme`;
  return (
    <button type="button" className="icon" aria-label={label} title={label} onClick={() => setTheme(other)}>
      {other === "dark" ? <Moon /> : <Sun />}
    </button>
  );
}
