"""When does a tree start memorising?"""
