// How likely this tab is to be the one in use. See Conn.rank.
document.hidden ? 0 : document.hasFocus() ? 6 : 4;
