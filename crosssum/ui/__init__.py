"""The app's widgets, figures and strings: the only package that imports streamlit or plotly."""
