# One value of each kind that a workspace can hold.
import matplotlib.pyplot as plt
import numpy as np
from scipy import sparse

whole = np.array([-128, 127], np.int8)
huge = 2**64 - 1
short = np.array([1.5, 2.5], np.float32)
waves = [1 + 2j, 3 - 4j]
flags = np.eye(2, dtype=bool)
thin = sparse.coo_array(([4, 5j], ([0, 2], [1, 0])))
pattern = sparse.eye_array(2, dtype=bool)
identity = np.eye(3)
cube = np.arange(1, 25).reshape(2, 3, 4, order="F")
nothing = []
no_rows = np.zeros((0, 3))
no_text = ""
word = "plain"
korean = "한글 😀"
block = ["ab", "cd"]
padded = ["one", "세"]
no_cells = []
table_of = [[1, "a"], [[1, 2], [True]]]
no_fields = {}
people = [{"name": "가", "age": 1}, {"name": "b", "age": 2}]
nobody = []
result = {"layers": [{"W": [[1, 2], [3, 4]]}]}
lookup = {"a b": 1, "c": "x"}
by_number = {1: 10, 2.5: 20}
mixed = [1, np.cos]
holder = {"n": 1}
shared_value = 4
plt.plot([1, 2], [3, 4], "r--", label=r"$\alpha$")
plt.title("곡선")
plt.legend()
