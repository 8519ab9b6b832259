"""Which patients will get this disease?"""
