"""The usual Streamlit tree app, to measure against."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.datasets import make_moons
from sklearn.tree import DecisionTreeClassifier, export_graphviz

X, y = make_moons(500, noise=0.35, random_state=0)
depth = st.slider("max_depth", 1, 20, 3)
model = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X, y)
st.graphviz_chart(export_graphviz(model, filled=True))

across, up = (np.linspace(column.min(), column.max(), 200) for column in X.T)
grid = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
heat = go.Heatmap(x=across, y=up, z=model.predict(grid).reshape(200, 200), opacity=0.3)
points = go.Scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker={"color": y})
st.plotly_chart(go.Figure([heat, points]))
