# Keeps the web page of a checkout up to date for `skep server`. Needs SKEP_ROOT and aot.sh.

PAGE=$SKEP_ROOT/build/web

# The server is of use without its page, so a failure is only reported.
use_current_page() {
  page_is_current || (update_page) </dev/null >&2 || echo "The web page could not be built. The server starts anyway." >&2
}

# The mark has the time at which the sources were read. Folders count too, which is how a deleted file is noticed.
page_is_current() {
  [ -e "$PAGE/index.html" ] && [ -e "$PAGE.built" ] &&
    [ -z "$(find "$SKEP_ROOT"/web/ui/{src,bundle.mjs,package-lock.json,tsconfig.json} -newer "$PAGE.built" -print -quit)" ]
}

update_page() {
  mkdir -p "$PAGE" && [ -w "$PAGE" ] && take_lock "$PAGE" wait || return
  page_is_current && return
  echo "Building the web page. This happens once, and again when its sources change..."
  : >"$PAGE.building" && "$SKEP_ROOT/web/ui/build" "$PAGE" && mv "$PAGE.building" "$PAGE.built"
}
