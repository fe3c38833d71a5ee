"""Each station's history of names, places and capacities, from trips and station lists."""
