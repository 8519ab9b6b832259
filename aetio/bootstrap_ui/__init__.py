"""Pages and the JSON API: parse a request, call one function, render."""
