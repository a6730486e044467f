"""The studio as a folder of files for any web host. Python runs in the browser, as Pyodide."""
